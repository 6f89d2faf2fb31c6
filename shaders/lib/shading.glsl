// How a surface answers one light.
#include "lib/surface.glsl"
#ifdef PBR
#include "lib/microfacets.glsl"
#endif

float highlight(float alignment, float shininess) {
#ifdef WHOLE_SHININESS
    // This unrolls to a few multiplications, but on Mesa only if its counter goes up in steps.
    float power = 1.0;
    for (int bit = 0; bit < 17; bit++) {
        power *= (WHOLE_SHININESS >> bit & 1) == 1 ? alignment : 1.0;
        alignment *= alignment;
    }
    return power;
#else
    return pow(alignment, shininess);
#endif
}

#ifdef TOON_BANDS
// Rounds up to a whole number of bands, with just enough of a ramp at each step to smooth its edge.
float banded(float facing) {
    float bands = clamp(facing, 0.0, 0.9999) * TOON_BANDS;
    return (floor(bands) + min(fract(bands) / (0.015 * TOON_BANDS), 1.0)) / TOON_BANDS;
}
#endif

// What a surface sends to the eye of one light. The unit vector towards the light is
// `offset * scale`: the scale is slow to work out, so everything else is done first.
vec3 reflected_light(Surface s, vec3 radiance, vec3 offset, float scale) {
    float facing = dot(s.normal, offset);
#if defined(PBR)
    vec3 sent = radiance * microfacet_share(s, offset * scale);
#elif defined(SCATTERS) // a particle, which light gets around and through
    vec3 sent = radiance * s.color.rgb * (0.65 + 0.35 * facing * scale);
#elif defined(TOON_BANDS)
    vec3 sent = radiance * s.color.rgb * banded(facing * scale);
#else
    vec3 sent = radiance * s.color.rgb * max(facing, 0.0) * scale;
#endif
#ifdef SPECULAR
#ifdef BLINN
    vec3 halfway = offset * scale + s.view;
    float alignment = dot(s.normal, halfway);
    scale = inversesqrt(max(dot(halfway, halfway), 1e-12));
#else
    // R.V, with the view mirrored instead of the light, so that all lights share the work.
    float alignment = dot(reflect(-s.view, s.normal), offset);
#endif
    float gleam = min(facing, alignment) > 0.0 ? highlight(alignment * scale, s.shininess) : 0.0;
#ifdef TOON_BANDS
    gleam = smoothstep(0.45, 0.55, gleam);
#endif
    sent += radiance * s.specular * gleam;
#endif
    return sent;
}
