// A pass over the encoded picture: the FILTER, which may read any pixel, and then COLOR_STEPS.
#include "effects/colors.glsl"
#include "effects/filters.glsl"
#include "effects/fxaa.glsl"

out vec4 pixel;

void main() {
    const float limit = 1.0;
    vec4 stored = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 color = stored.rgb;
    FILTER
#ifdef COLOR_STEPS
    COLOR_STEPS
#endif
    pixel = vec4(color, stored.a);
}
