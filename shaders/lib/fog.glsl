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

// Under an atmosphere the fog is as bright as the horizon behind it.
vec3 fog_color(vec3 position) {
#ifdef FOG_GLOWS
    float towards_sun = dot(position, frame.sun) * inversesqrt(dot(position, position) + 1e-12);
    return FOG_COLOR + frame.fog_glow * (max(towards_sun, 0.0) * 0.25 / (1.25 - towards_sun));
#else
    return FOG_COLOR;
#endif
}

vec3 seen_through_fog(vec3 color, vec3 position) {
#ifdef FOG
    return mix(fog_color(position), color, fog_clarity(position));
#else
    return color;
#endif
}
