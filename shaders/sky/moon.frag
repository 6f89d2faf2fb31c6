// A ball lit by the sun, so its phase follows from where the two are.
#include "lib/sky.glsl"
#include "sky/haze.glsl"

uniform vec2 half_extent;
uniform float brightness;

in vec3 ray;
in vec2 offset;
flat in vec3 towards_sun;
out vec4 pixel;

// Dark plains: a centre and a radius each.
const vec3 SEAS[8] = vec3[](vec3(-0.28, 0.5, 0.3), vec3(0.24, 0.44, 0.2), vec3(0.44, 0.14, 0.24),
                            vec3(0.78, 0.3, 0.13), vec3(0.68, -0.16, 0.17), vec3(-0.62, 0.14, 0.34),
                            vec3(-0.24, -0.3, 0.22), vec3(-0.56, -0.4, 0.13));

float albedo(vec2 point) {
    point += 0.05 * sin(11.0 * point.yx + 1.0) + 0.025 * sin(27.0 * point.yx + 9.0 * point);
    float seas = 0.0;
    for (int i = 0; i < SEAS.length(); i++)
        seas += 1.0 - smoothstep(0.4, 1.35, distance(point, SEAS[i].xy) / SEAS[i].z);
    return 1.0 - 0.45 * min(seas, 1.0);
}

void main() {
    vec3 direction = normalize(ray);
    float away = length(offset);
    float disc = clamp((1.0 - away) / max(fwidth(away), 1e-4) + 0.5, 0.0, 1.0);
    vec3 normal = vec3(offset, sqrt(max(1.0 - away * away, 0.0)));
    float lit = smoothstep(-0.06, 0.22, dot(normal, towards_sun));
    float reach = max(1.0 - away / 7.0, 0.0), fullness = 0.5 + 0.5 * towards_sun.z;
    vec3 halo = vec3(0.1, 0.14, 0.22) * fullness * reach * reach / max(away, 1.0);
    vec3 tint = mix(vec3(1.0, 0.6, 0.3), vec3(1.0, 0.98, 0.92), smoothstep(0.0, 0.2, direction.y));
    float clear = cloud_clarity(direction);
    vec3 light = tint * disc * albedo(offset) * (lit + 0.012) * clear +
                 halo * brightness * (0.35 + 0.65 * clear) * (1.0 - 0.6 * disc);
    light *= smoothstep(0.0, 0.03, direction.y) * sky_clarity(direction, half_extent);
    pixel = vec4(light * brightness * sky.intensity, 0.0);
}
