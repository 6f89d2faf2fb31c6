// A pass over the encoded picture: the FILTER or one half of FXAA, which may read any pixel, and then
// COLOR_STEPS.
#include "effects/alpha.glsl"
#include "effects/colors.glsl"
#include "effects/filters.glsl"
#include "effects/fxaa.glsl"

out vec4 pixel;

void main() {
    const float limit = 1.0;
    vec4 stored = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
#if defined(MARKS_EDGES)
    gl_FragDepth = contrast_around(stored).is_edge ? 0.0 : 1.0;
#elif defined(SMOOTHS_EDGES)
    stored = smoothed(contrast_around(stored));
#endif
    vec3 color = stored.rgb;
    float alpha = filtered_alpha = stored.a;
#ifdef FILTER
    FILTER
#endif
#ifdef KEEPS_ALPHA
    alpha = mix(alpha, filtered_alpha, min(last_strength, 1.0));
    color = min(color / max(alpha, 1e-6), 1.0);
#endif
#ifdef COLOR_STEPS
    COLOR_STEPS
#endif
    pixel = handed_on(color, alpha);
}
