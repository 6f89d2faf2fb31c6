// Fog volumes with nothing behind them, multiplied by their alpha.
#include "sky/haze.glsl"

uniform vec2 half_extent; // of the sky's picture, one metre ahead

noperspective in vec3 ray;
out vec4 pixel;

void main() {
    vec4 volumes = volume_fog_before_sky(normalize(ray), half_extent);
    pixel = vec4(volumes.rgb, 1.0 - volumes.a);
}
