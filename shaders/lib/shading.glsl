#include "lib/surface.glsl"

// The share of one light that a surface sends to the eye, by Phong's model.
vec3 reflected_share(Surface s, vec3 towards_light) {
    float facing = dot(s.normal, towards_light);
    vec3 share = s.color.rgb * max(facing, 0.0);
#ifdef SPECULAR
    // R.V, with the view mirrored instead of the light, so that all lights share the work.
    float alignment = dot(reflect(-s.view, s.normal), towards_light);
    share += s.specular * (min(facing, alignment) > 0.0 ? pow(alignment, s.shininess) : 0.0);
#endif
    return share;
}
