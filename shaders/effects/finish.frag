// From the scene's light to the picture's bytes. LIGHT_STEPS and COLOR_STEPS list its effects.
#include "effects/colors.glsl"
#include "effects/source.glsl"
#include "effects/tonemap.glsl"

out vec4 pixel;

// Samples are averaged as they will be shown, or one very bright sample would fill its pixel and
// leave a jagged edge.
vec3 shown(vec4 stored, vec3 halo) {
#ifdef UNBOUNDED
    vec3 color = finite(stored.rgb) + halo;
#ifdef LIGHT_STEPS
    const float limit = LARGEST_HALF_FLOAT;
    LIGHT_STEPS
#endif
    return min(color, 1.0);
#else
    return stored.rgb;
#endif
}

vec3 resolved(vec3 halo) {
#ifdef MULTISAMPLED
    ivec2 at = ivec2(gl_FragCoord.xy);
    return (shown(texelFetch(source, at, 0), halo) + shown(texelFetch(source, at, 1), halo) +
            shown(texelFetch(source, at, 2), halo) + shown(texelFetch(source, at, 3), halo)) * 0.25;
#else
    return shown(texture(source, uv), halo);
#endif
}

void main() {
#ifdef BLOOM
    vec3 color = resolved(prepared());
#else
    vec3 color = resolved(vec3(0.0));
#endif

#ifdef ENCODES
    color = srgb_encode(color);
#endif
#ifdef COLOR_STEPS
    const float limit = 1.0;
    COLOR_STEPS
#endif
    pixel = vec4(color, 1.0);
}
