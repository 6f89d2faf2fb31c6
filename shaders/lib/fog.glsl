#include "lib/frame.glsl"

// The share of a point's colour that reaches the eye.
float fog_clarity(vec3 position) {
#if defined(FOG_EXP2)
    return exp2(FOG_TERMS.x * dot(position, position));
#elif defined(FOG_EXP)
    return exp2(FOG_TERMS.x * length(position));
#elif defined(FOG_LINEAR)
    return clamp(FOG_TERMS.x * length(position) + FOG_TERMS.y, 0.0, 1.0);
#else
    return 1.0;
#endif
}

vec3 seen_through_fog(vec3 color, vec3 position) {
#ifdef FOG
    return mix(FOG_COLOR, color, fog_clarity(position));
#else
    return color;
#endif
}
