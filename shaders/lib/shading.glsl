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

// What a surface sends to the eye of one light, by Phong's model. The unit vector towards the light
// is `offset * scale`: the scale is slow to work out, so everything else is done first.
vec3 reflected_light(Surface s, vec3 radiance, vec3 offset, float scale) {
    float facing = dot(s.normal, offset);
    vec3 sent = radiance * s.color.rgb * max(facing, 0.0) * scale;
#ifdef SPECULAR
    // R.V, with the view mirrored instead of the light, so that all lights share the work.
    float alignment = dot(reflect(-s.view, s.normal), offset);
    bool gleams = min(facing, alignment) > 0.0;
    sent += radiance * s.specular * (gleams ? highlight(alignment * scale, s.shininess) : 0.0);
#endif
    return sent;
}
