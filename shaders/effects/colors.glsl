// The effects that change each pixel by itself. They work on sRGB-encoded values, as CSS does.
#include "lib/color.glsl"

vec3 negative(vec3 color, vec4 settings) {
    return 1.0 - color;
}

vec3 greyscale(vec3 color, vec4 settings) {
    return vec3(luminance(color));
}

vec3 sepia(vec3 color, vec4 settings) {
    return color * mat3(0.393, 0.769, 0.189,
                        0.349, 0.686, 0.168,
                        0.272, 0.534, 0.131);
}

// In dim light the eye sees with its rods, which favour blue and green and tell no hues apart.
// What is nearly at full brightness is taken for a lamp and keeps its colour, unless it is the
// pale blue of a sky.
vec3 night(vec3 color, vec4 settings) {
    float rods = dot(color, vec3(0.15, 0.55, 0.3));
    vec3 moonlit = mix(vec3(rods), color, 0.2) * vec3(0.3, 0.4, 0.62) * (0.6 + 0.4 * rods);
    float lamp = smoothstep(0.75, 1.0, brightest_channel(color - vec3(0.0, 0.0, 0.5 * color.r)));
    return mix(moonlit, color, lamp * lamp * lamp * lamp);
}
