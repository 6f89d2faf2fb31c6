#include "lib/frame.glsl"

// The share of a point's colour that reaches the eye.
float fog_clarity(vec3 position) {
#if defined(FOG_EXP2)
    return exp2(frame.fog_rate * dot(position, position));
#elif defined(FOG_EXP)
    return exp2(frame.fog_rate * length(position));
#elif defined(FOG_LINEAR)
    return clamp(frame.fog_rate * length(position) + frame.fog_offset, 0.0, 1.0);
#else
    return 1.0;
#endif
}

vec3 seen_through_fog(vec3 color, vec3 position) {
#ifdef FOG
    return mix(frame.fog_color, color, fog_clarity(position));
#else
    return color;
#endif
}
