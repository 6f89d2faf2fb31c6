// The captured sky as a rough surface mirrors it, seen head on. Each sample reads the mipmap that
// fills the gap to the next, so a few are enough (Krivanek and Colbert, 2008).
#include "lib/sky_light.glsl"
#include "sky_light/cube.glsl"

uniform samplerCube source;
uniform float face, level, sample_count;

noperspective in vec2 uv;
out vec4 pixel;

void main() {
    const float golden_angle = 2.39996323;
    float roughness = 1.0 - sqrt(max(1.0 - level / ROUGHEST_LEVEL, 0.0));
    float alpha_squared = max(roughness * roughness * roughness * roughness, 1e-12);
    vec3 normal = normalize(cube_direction(int(face), uv));
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 up = cross(normal, across);
    float side = float(textureSize(source, 0).x), texels = 6.0 * side * side;

    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < sample_count; i++) {
        float share = (i + 0.5) / sample_count;
        float spread = alpha_squared / (1.0 - share + share * alpha_squared);
        float sine_squared = spread * share; // of the angle to a facet drawn from GGX
        float rise = 1.0 - 2.0 * sine_squared, lean = sqrt(max(1.0 - rise * rise, 0.0));
        vec3 direction =
            normal * rise + (across * cos(i * golden_angle) + up * sin(i * golden_angle)) * lean;
        float texels_covered = texels * spread * spread / (alpha_squared * sample_count);
        float mipmap = max(0.5 * log2(texels_covered) + 0.5, level);
        sum += vec4(textureLod(source, direction, mipmap).rgb, 1.0) * max(rise, 0.0);
    }
    pixel = sum / sum.a;
}
