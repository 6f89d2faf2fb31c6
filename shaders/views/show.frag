// From what an inspecting view measured to bytes that a person can read.
#include "effects/source.glsl"
#include "lib/color.glsl"

uniform vec2 depth_range; // of what is in the picture

out vec4 pixel;

vec4 measured() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#ifdef MULTISAMPLED
    return (texelFetch(source, at, 0) + texelFetch(source, at, 1) + texelFetch(source, at, 2) +
            texelFetch(source, at, 3)) * 0.25;
#else
    return texelFetch(source, at, 0);
#endif
}

// Steps of irrational size keep neighbouring ids far apart in colour (Roberts, 2018).
vec3 id_color(uint id) {
    return 0.2 + 0.8 * vec3(id * uvec3(3518319155u, 2882110345u, 2360945575u) >> 24) / 255.0;
}

void main() {
    vec4 value = measured();
#if defined(SHOWS_DEPTH)
    float share = log(max(value.r / depth_range.x, 1.0)) / log(depth_range.y / depth_range.x);
    pixel = value.r > 0.0 ? vec4(vec3(1.0 - 0.9 * share), 1.0) : vec4(0.0);
#elif defined(SHOWS_ID)
    pixel = value.r > 0.0 ? vec4(id_color(uint(value.r)), 1.0) : vec4(0.0);
#elif defined(SHOWS_NORMALS)
    pixel = value;
#else
    pixel = vec4(srgb_encode(min(value.rgb / max(value.a, 1e-6), 1.0)), value.a);
#endif
#ifndef KEEPS_ALPHA
    pixel.a = 1.0;
#endif
}
