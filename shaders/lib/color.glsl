// Brightness, and the sRGB curve.

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float brightest_channel(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// For light within 0..1. A polynomial in its square root that is within a tenth of an 8-bit step of
// the curve, and far cheaper than pow.
vec3 srgb_encode(vec3 light) {
    vec3 even = (-1.62379587 * light - 1.40281566) * light - 0.04011074;
    vec3 odd = (0.51734581 * light + 2.03173228) * light + 1.51796761;
    vec3 curve = odd * sqrt(light) + even;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// Moves a colour by less than half of an 8-bit step, differently in each pixel, so that a slow
// gradient is not rounded into bands. The pattern is Roberts's R2 sequence (2018).
vec3 dithered(vec3 light, vec2 pixel) {
    float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    vec3 step_size = max(1.45 * sqrt(abs(light)) + 0.8 * light, 0.077) / 255.0;
    return max(light + noise * step_size, 0.0);
}
