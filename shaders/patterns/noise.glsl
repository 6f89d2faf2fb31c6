// Gradient noise (Perlin, "Improving Noise", 2002) that repeats across a texture and moves in depth.
#include "lib/random.glsl"

uniform float seed;

vec4 random_at(ivec3 point, int stream) {
    uvec3 bits = uvec3(point) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return random4(bits.x + bits.y + bits.z + (uint(seed) + uint(stream)) * 0x9e3779b1u);
}

// Mostly within -1 and 1. It has `cells` across and up the unit square, and 256 in depth.
float noise(vec2 uv, float depth, vec2 cells, int stream) {
    // Unshifted, every layer would be zero at the same points.
    vec3 point = vec3(fract(uv) * cells, depth) + random_at(ivec3(0), stream).xyz;
    vec3 inside = fract(point), period = vec3(cells, 256.0);
    vec3 fade = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = vec3(i & 1, i >> 1 & 1, i >> 2);
        ivec3 lattice = ivec3(mod(floor(point) + corner + 0.5, period));
        vec3 slope = random_at(lattice, stream).xyz * 2.0 - 1.0;
        vec3 weight = mix(1.0 - fade, fade, corner);
        sum += dot(slope, inside - corner) * weight.x * weight.y * weight.z;
    }
    return 2.0 * sum;
}
