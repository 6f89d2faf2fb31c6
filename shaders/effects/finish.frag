// From the scene's light to the picture's bytes. LIGHT_STEPS and COLOR_STEPS list its effects.
#include "effects/alpha.glsl"
#include "effects/colors.glsl"
#include "effects/source.glsl"
#include "effects/tonemap.glsl"

out vec4 pixel;

vec3 toned(vec3 color) {
#ifdef LIGHT_STEPS
    const float limit = LARGEST_HALF_FLOAT;
    LIGHT_STEPS
#endif
    return min(color, 1.0);
}

// Samples are averaged as they will be shown, or one very bright sample would fill its pixel and
// leave a jagged edge.
vec4 shown(vec4 stored, vec3 halo) {
#if defined(UNBOUNDED) && defined(KEEPS_ALPHA)
    // The light on what covers the pixel, and the light that spills over the rest.
    vec3 light = finite(stored.rgb) + halo;
    float cover = clamp(stored.a, 0.0, 1.0), clear = 1.0 - cover;
    return vec4(cover * toned(light / max(cover, 1e-4)) +
                clear * toned(max(light - cover, 0.0) / max(clear, 1e-4)), cover);
#elif defined(UNBOUNDED)
    return vec4(toned(finite(stored.rgb) + halo), 1.0);
#else
    return stored;
#endif
}

vec4 resolved(vec3 halo) {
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
    vec4 light = straightened(resolved(prepared()));
#else
    vec4 light = straightened(resolved(vec3(0.0)));
#endif
    vec3 color = light.rgb;

#ifdef ENCODES
    color = srgb_encode(color);
#endif
#ifdef COLOR_STEPS
    const float limit = 1.0;
    COLOR_STEPS
#endif
    pixel = handed_on(color, light.a);
}
