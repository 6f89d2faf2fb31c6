// What the fragment shaders of lines, grids and text share.
#include "lib/surface.glsl"

uniform float cores_only; // see engine/render/figures.h

void keep_to_core(Surface s, float coverage) {
    if (cores_only > 0.0 && (coverage < 0.5 || s.color.a < 0.999))
        discard;
}

// How much of a pixel a line covers, all in pixels. One thinner than a pixel is drawn fainter.
float line_coverage(float distance, float width) {
    return clamp(0.5 * max(width, 1.0) + 0.5 - distance, 0.0, 1.0) * min(width, 1.0);
}

// The views that inspect blend nothing, so there a pixel is inked or it is not.
void ink(inout Surface s, float coverage) {
#ifdef INSPECTS
    if (coverage < 0.5)
        discard;
#else
#if !defined(USES_UV) && !defined(LIT) // which would want their neighbours' derivatives
    if (coverage <= 0.0)
        discard;
#endif
    s.color.a *= coverage;
#endif
}
