#include "lib/surface.glsl"

float highlight(float alignment, float shininess) {
#ifdef WHOLE_SHININESS
    // With the exponent known, this unrolls to a few multiplications.
    float power = 1.0;
    for (int bits = WHOLE_SHININESS; bits > 0; bits >>= 1) {
        power *= (bits & 1) == 1 ? alignment : 1.0;
        alignment *= alignment;
    }
    return power;
#else
    return pow(alignment, shininess);
#endif
}

// The share of one light that a surface sends to the eye, by Phong's model.
vec3 reflected_share(Surface s, vec3 towards_light) {
    float facing = dot(s.normal, towards_light);
    vec3 share = s.color.rgb * max(facing, 0.0);
#ifdef SPECULAR
    // R.V, with the view mirrored instead of the light, so that all lights share the work.
    float alignment = dot(reflect(-s.view, s.normal), towards_light);
    share += s.specular * (min(facing, alignment) > 0.0 ? highlight(alignment, s.shininess) : 0.0);
#endif
    return share;
}
