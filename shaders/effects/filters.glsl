// The effects that read other pixels too. They work on sRGB-encoded values.
#include "effects/source.glsl"
#include "effects/steps.glsl"
#include "lib/color.glsl"

// The picture so many pixels away along each diagonal: bottom left and right, top left and right.
mat4x3 corners(float pixels) {
    vec2 reach = pixels / frame.resolution, across = vec2(reach.x, -reach.y);
    return mat4x3(textureLod(source, uv - reach, 0.0).rgb, textureLod(source, uv + across, 0.0).rgb,
                  textureLod(source, uv - across, 0.0).rgb, textureLod(source, uv + reach, 0.0).rgb);
}

vec3 blur(vec3 color, float radius) {
    return prepared();
}

vec3 pixelate(vec3 color, float size) {
    return prepared();
}

// An unsharp mask. Strong edges gain little, since they would ring.
vec3 sharpen(vec3 color, float radius, float amount) {
    vec3 detail = color - corners(radius * frame.resolution.y) * vec4(0.25);
    return color + amount * detail / (1.0 + 6.0 * brightest_channel(abs(detail)));
}

// Taps half a pixel away make this Sobel's operator. A step shows more between dark colours.
vec3 edges(vec3 color, float radius, vec3 ink, float fill) {
    mat4x3 around = corners(max(radius * frame.resolution.y, 0.5));
    vec3 rising = around[3] - around[0], falling = around[1] - around[2];
    vec3 brightest = max(max(around[0], around[1]), max(around[2], around[3])) + 0.02;
    float peak = brightest_channel(brightest);
    float change = sqrt(brightest_channel(rising * rising + falling * falling)) / (0.4 + 0.6 * peak);
    vec3 hue = brightest / peak;
    return mix(color * fill, ink * hue * hue, smoothstep(0.03, 0.4, change));
}
