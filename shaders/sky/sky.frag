#include "lib/output.glsl"
#include "lib/sky.glsl"
#include "sky/haze.glsl"

uniform vec2 half_extent; // of the sky's picture, one metre ahead

noperspective in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec3 color = sky_color(direction);
#if defined(FOG) && (defined(SKY_IMAGE) || defined(SKY_GRADIENT) || defined(SKY_ATMOSPHERE))
    color = mix(fog_color(direction), color, haze_clarity(direction));
#endif
    vec4 volumes = volume_fog_before_sky(direction, half_extent);
    color = color * volumes.a + volumes.rgb;
#if defined(SKY_GRADIENT) || defined(SKY_ATMOSPHERE)
    color = dithered(color, gl_FragCoord.xy);
#endif
    pixel = opaque_pixel(color);
}
