// One face of a cube map of the sky, whatever kind it is.
#define WITHOUT_SUN // which reaches surfaces as a light
#include "lib/sky.glsl"
#include "sky_light/cube.glsl"

uniform float face;

noperspective in vec2 uv;
out vec4 pixel;

void main() {
    const float brightest_half_float = 6e4;
    vec3 color = sky_color(normalize(cube_direction(int(face), uv)));
    pixel = vec4(clamp(color, 0.0, brightest_half_float), 1.0);
}
