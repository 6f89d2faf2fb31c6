// What the fragment shaders of lines, grids and text share.
#include "lib/surface.glsl"

uniform float cores_only; // see engine/render/figures.h

// surface/main.glsl discards a blank pixel, once its neighbours have taken their derivatives.
#define MAY_BE_BLANK
bool is_blank = false;

void keep_to_core(Surface s, float coverage) {
    is_blank = cores_only > 0.0 && (coverage < 0.5 || s.color.a < 0.999);
}

// How much of a pixel a line covers, all in pixels. One thinner than a pixel is drawn fainter.
float line_coverage(float distance, float width) {
    return clamp(0.5 * max(width, 1.0) + 0.5 - distance, 0.0, 1.0) * min(width, 1.0);
}

// The views that inspect blend nothing, so there a pixel is inked or it is not.
void ink(inout Surface s, float coverage) {
#ifdef INSPECTS
    is_blank = is_blank || coverage < 0.5;
#else
    is_blank = is_blank || coverage <= 0.0;
    s.color.a *= coverage;
#endif
}
