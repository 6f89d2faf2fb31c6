// The effects that change each pixel by itself. They work on sRGB-encoded values, as CSS does.
#include "effects/steps.glsl"
#include "lib/color.glsl"
#include "lib/random.glsl"

vec3 negative(vec3 color) {
    return 1.0 - color;
}

vec3 greyscale(vec3 color) {
    return vec3(luminance(color));
}

vec3 sepia(vec3 color) {
    return color * mat3(0.393, 0.769, 0.189,
                        0.349, 0.686, 0.168,
                        0.272, 0.534, 0.131);
}

// In dim light the eye sees with its rods, which favour blue and green and tell no hues apart.
// What is nearly at full brightness is taken for a lamp and keeps its colour, unless it is the
// pale blue of a sky.
vec3 night(vec3 color) {
    float rods = dot(color, vec3(0.15, 0.55, 0.3));
    vec3 moonlit = mix(vec3(rods), color, 0.2) * vec3(0.3, 0.4, 0.62) * (0.6 + 0.4 * rods);
    float lamp = smoothstep(0.75, 1.0, brightest_channel(color - vec3(0.0, 0.0, 0.5 * color.r)));
    return mix(moonlit, color, lamp * lamp * lamp * lamp);
}

// The tube saturates gently, and its screen whitens where it is brightest. Its grain changes 30
// times a second, and is the same size at any resolution.
vec3 night_vision(vec3 color, float gain, float grain, vec3 screen) {
    vec2 place = from_middle();
    uvec2 cell = uvec2(ivec2(floor(place * 480.0)) + 0x4000);
    vec4 noise = random4(cell.x + 0x8000u * cell.y + uint(int(seconds * 30.0)) * 0x9e3779b9u);
    float seen = gain * dot(color, vec3(0.4, 0.45, 0.15));
    seen = 0.04 + 1.1 * seen / (seen + 1.0);
    seen += (noise.x + noise.y - 1.0) * grain * sqrt(seen);
    seen *= 1.0 - 0.9 * smoothstep(0.25, 1.1, length(place));
    return screen * seen + (1.0 - screen) * smoothstep(0.7, 1.15, seen);
}

vec3 vignette(vec3 color, float radius, float softness, vec3 rim) {
    float fade = smoothstep(radius, radius + softness + 1e-5, length(from_middle()));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return mix(color, rim, fade) + dither * min(fade * (1.0 - fade) * 0.1, 0.9 / 255.0);
}

// Tints add a hue but no brightness, and fade out towards black and white.
vec3 grade(vec3 color, float brightness, float contrast, float saturation, float warmth,
           vec3 shadows, vec3 highlights) {
    color *= brightness * (1.0 + warmth * vec3(0.14, -0.02, -0.2));
    color = (color - 0.5) * contrast + 0.5;
    float grey = luminance(color), tone = clamp(grey, 0.0, 1.0);
    vec3 tint = mix(shadows - luminance(shadows), highlights - luminance(highlights), tone);
    return mix(vec3(grey), color, saturation) + tint * 4.0 * tone * (1.0 - tone);
}
