#include "lib/color.glsl"

// Film's response: a slight toe, a straight middle, and a shoulder that never quite reaches white.
// All channels are scaled alike, so hues do not drift; the light that the shoulder takes away
// whitens the colour instead, as at the heart of a spark.
vec3 tonemap(vec3 light, float exposure) {
    const float toe = 0.01, shoulder = 0.55, headroom = 1.0 - shoulder, whitening = 0.04;
    light *= exposure;
    float peak = max(brightest_channel(light), 1e-6);
    float excess = max(peak - shoulder, 0.0);
    float squeeze = excess / (excess + headroom);
    float level = min(peak, shoulder) + headroom * squeeze;
    float white = whitening * excess * squeeze;
    // The hue is light / peak, mixed with white; one division serves it and the toe.
    float scale = level * (peak + 2.0 * toe) / ((peak + 3.0 * toe) * peak * (1.0 + white));
    return (light + peak * white) * scale;
}
