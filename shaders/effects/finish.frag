// From the scene's light to the picture's bytes. LIGHT_STEPS and COLOR_STEPS list the effects that
// are on; each is the function of that name, given its settings with the strength in x.
#include "effects/colors.glsl"
#include "effects/source.glsl"
#include "effects/tonemap.glsl"

#define STEP(effect, i) color = mix(color, effect(color, settings[i]), settings[i].x); LIMIT

#if STEP_COUNT > 0
uniform vec4 settings[STEP_COUNT];
#endif
uniform sampler2D second_source; // the halo
uniform vec2 halo_extent;

noperspective in vec2 uv;
out vec4 pixel;

// Samples are averaged as they will be shown, or one very bright sample would fill its pixel and
// leave a jagged edge. Before a tone curve, dividing by the brightness stands in for that curve
// (Karis, "Tone Mapping", 2013).
vec4 weighted(vec4 stored) {
#if defined(LIGHT_STEPS) && defined(MULTISAMPLED)
    vec3 light = finite(stored.rgb);
    return vec4(light, 1.0) * (1.0 / max(brightest_channel(light) * settings[0].y, 0.6));
#elif defined(LIGHT_STEPS)
    return vec4(finite(stored.rgb), 1.0);
#elif defined(UNBOUNDED)
    return vec4(min(finite(stored.rgb), 1.0), 1.0);
#else
    return vec4(stored.rgb, 1.0);
#endif
}

vec3 scene_light() {
#ifdef MULTISAMPLED
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 sum = weighted(texelFetch(source, at, 0)) + weighted(texelFetch(source, at, 1)) +
               weighted(texelFetch(source, at, 2)) + weighted(texelFetch(source, at, 3));
#else
    vec4 sum = weighted(texture(source, uv));
#endif
    return sum.rgb * (1.0 / sum.a);
}

void main() {
    vec3 color = scene_light();
#ifdef BLOOM
    color += texture(second_source, uv * halo_extent).rgb;
#endif

#ifdef LIGHT_STEPS
#define LIMIT
    LIGHT_STEPS
#undef LIMIT
#endif

#ifdef COLOR_STEPS
#ifndef ALREADY_ENCODED
    color = srgb_encode(clamp(color, 0.0, 1.0));
#endif
#define LIMIT color = clamp(color, 0.0, 1.0);
    COLOR_STEPS
#endif
    pixel = vec4(color, 1.0);
}
