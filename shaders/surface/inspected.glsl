// What the views of engine/render/inspection.h write for a surface.
#include "lib/frame.glsl"
#include "lib/surface.glsl"

#ifdef INSPECTS
// `tag` is the geometry's own colour, which these views replace with an id or the like.
vec4 inspected(Surface s, vec4 tag) {
    // Glass is a surface however clear it is, but not the empty parts of a texture, nor mere light.
#if defined(ADDITIVE) || defined(GLOW)
    discard;
#elif defined(SEE_THROUGH)
    if (s.color.a <= 0.0 || s.color.a < 0.5 * tag.a)
        discard;
#endif

#if defined(SHOWS_DEPTH)
    return vec4(dot(s.position, frame.camera_axes[2]));
#elif defined(SHOWS_ID)
    return vec4(round(tag.r) + 4096.0 * round(tag.g));
#elif defined(SHOWS_NORMALS)
    return vec4(0.5 * s.normal + 0.5, 1.0);
#elif defined(SHADES_TAG) && defined(ON_EDGES)
    return vec4(tag.rgb * 0.15, 1.0);
#elif defined(SHADES_TAG)
    return vec4(tag.rgb * (0.4 + 0.6 * abs(dot(s.normal, s.view))), 1.0);
#else
    return vec4(tag.rgb, 1.0);
#endif
}
#endif
