// Each star is one small triangle, placed and coloured by a hash of its number. That costs far
// less than having every pixel of the sky look for stars.
#include "lib/color.glsl"
#include "lib/sky.glsl"
#include "sky/haze.glsl"

uniform vec2 half_extent; // of the sky's picture, one metre ahead
uniform float star_count, darkness;

flat out vec3 light;
out vec2 offset; // from the centre; the star ends at a length of 1

// Three numbers in 0..1 (Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020).
vec3 chance(uvec3 seed) {
    seed = seed * 1664525u + 1013904223u;
    seed += seed.yzx * seed.zxy;
    seed ^= seed >> 16u;
    seed.x += seed.y * seed.z;
    seed.y += seed.z * seed.x;
    seed.z += seed.x * seed.y;
    return vec3(seed >> 8u) / 16777216.0;
}

// Above the horizon. The fainter a star, the likelier that it lies in the Milky Way.
vec3 star_direction(vec3 place, float faintness) {
    const mat3 galaxy = mat3(0.768, 0.6, -0.224, -0.576, 0.8, 0.168, 0.28, 0.0, 0.96);
    float latitude = 2.0 * place.x - 1.0, longitude = 6.2831853 * place.y;
    if (place.z < 0.6 * faintness)
        latitude *= 0.1 + 0.25 * latitude * latitude;
    vec2 around = vec2(cos(longitude), sin(longitude)) * sqrt(1.0 - latitude * latitude);
    vec3 direction = galaxy * vec3(around.x, latitude, around.y);
    return direction.y < 0.0 ? -direction : direction;
}

void main() {
    int star = gl_VertexID / 3, corner = gl_VertexID - 3 * star;
    vec3 look = chance(uvec3(star, 7, 19));
    float rank = float(star) + 12.0; // the brightest come first
    vec3 direction = sky_axes(star_direction(chance(uvec3(star, 3, 11)), min(rank / 4000.0, 1.0)));

    float brightness = 20.0 * pow(rank, -0.65) * min(star_count - float(star), 1.0);
    brightness *= smoothstep(0.0, 0.25, direction.y) * sky_clarity(direction, half_extent) * sky.intensity;
    brightness *= darkness * cloud_clarity(direction);
#ifdef SKY_ATMOSPHERE
    brightness *= step(weather.moon_radius * 1.1, distance(direction, weather.moon));
#endif
    vec3 tint = look.x < 0.35 ? mix(vec3(1.0, 0.6, 0.32), vec3(1.0), look.x / 0.35)
                              : mix(vec3(1.0), vec3(0.55, 0.72, 1.0), (look.x - 0.35) / 0.65);

    // A star too small for the pixels would flicker as it crossed them. It is spread wider and
    // dimmer instead, so that it gives the same light at any resolution.
    const float least_radius = 1.9;
    float true_radius = frame.resolution.y * (0.0018 + 0.012 * inversesqrt(rank));
    float radius = max(true_radius, least_radius);
    light = tint * brightness * (true_radius * true_radius) / (radius * radius);

    vec3 seen = direction * frame.camera_axes;
    offset = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.7321 : 1.7321, -1.0);
    vec2 center = seen.xy / (half_extent * max(seen.z, 1e-3));
    gl_Position = vec4(center + offset * radius * 2.0 / frame.resolution, frame.far_z, 1.0);
    if (seen.z < 1e-3 || max(abs(center.x), abs(center.y)) > 1.05)
        gl_Position = vec4(0.0, 0.0, frame.far_z, 1.0); // no area, and no need of clipping
}
