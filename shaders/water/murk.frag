// The water between an eye that is in it and all that the eye sees.
#include "lib/scene_depth.glsl"
#include "lib/water.glsl"
#include "water/blend.glsl"
#include "water/pixel_ray.glsl"

void main() {
    vec3 step = pixel_ray().step;
    float depth = min(depth_at_pixel(ivec2(gl_FragCoord.xy)), water_exit(step));
    vec3 through = water_transmittance(depth * length(step));
    blend(water.glow * (1.0 - through), through);
}
