#include "lib/output.glsl"
#include "lib/sky.glsl"
#include "sky/haze.glsl"

noperspective in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec3 color = sky_color(direction);
#ifdef FOG
    color = mix(fog_color(direction), color, sky_clarity(direction));
#endif
#if defined(SKY_GRADIENT) || defined(SKY_ATMOSPHERE)
    color = dithered(color, gl_FragCoord.xy);
#endif
    pixel = opaque_pixel(color);
}
