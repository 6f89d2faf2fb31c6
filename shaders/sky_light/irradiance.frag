// Pixel i is the weight of term i in sky_irradiance (Ramamoorthi and Hanrahan, 2001).
#include "lib/sky_light.glsl"
#include "sky_light/cube.glsl"

uniform samplerCube source;
uniform float level; // of the source

out vec4 pixel;

void main() {
    // One over the term's mean square, times how much of its band a matt surface passes on.
    const float gains[9] = float[](1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.3125, 0.9375);
    int term = int(gl_FragCoord.x), side = textureSize(source, int(level)).x;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6 * side * side; i++) {
        vec2 uv = (vec2(i % side, i / side % side) + 0.5) / float(side);
        vec3 direction = cube_direction(i / (side * side), uv);
        float nearness = inversesqrt(dot(direction, direction));
        vec3 light = textureLod(source, direction, level).rgb;
        float solid_angle = nearness * nearness * nearness;
        sum += vec4(light * sky_terms(direction * nearness)[term], 1.0) * solid_angle;
    }
    pixel = sum / sum.a * gains[term];
}
