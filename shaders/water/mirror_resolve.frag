// Averages the mirror's samples, and puts into alpha what mirror.glsl describes.
#include "effects/source.glsl"
#include "water/pixel_ray.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS second_source;
#else
uniform sampler2D second_source;
#endif
uniform vec4 surface;     // the water's plane
uniform float depth_span; // see view_mirror_span
uniform vec2 angular_extent;

out vec4 pixel;

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(second_source, place, 0).r;
    float beyond = (1.0 - stored) * depth_span / max(dot(surface.xyz, pixel_ray().step), 1e-6);
#ifdef ORTHOGRAPHIC
    beyond *= angular_extent.y / frame.half_extent.y;
#endif
    pixel = vec4(source_mean(place), stored > 0.0 ? min(beyond, 0.95) : 1.0);
}
