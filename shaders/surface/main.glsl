// The one path from a surface to a pixel: material, then lights, then fog.
#include "lib/fog.glsl"
#include "lib/lights.glsl"
#include "lib/output.glsl"
#include "lib/sky.glsl"
#include "lib/water.glsl"
#include "surface/appearance.glsl"
#include "surface/inspected.glsl"
#include "surface/material.glsl"
#include "user/surface.glsl"

// Fills in the position, unit normal, uv and colour. The file that includes this one defines it.
void geometry_surface(inout Surface s);

out vec4 pixel;

void main() {
    Surface s = BLANK_SURFACE;
    geometry_surface(s);
    vec4 own_color = s.color;
    s.view = towards_eye(s.position);
#ifdef TWO_SIDED
    s.normal = gl_FrontFacing ? s.normal : -s.normal;
#endif
#ifdef FLAT
    s.normal = facet_normal(s);
#endif
    shadow_normal = s.normal;
    apply_material(s);
#ifdef BAKED
    s.occlusion *= baked_light.y;
    s.ambient *= baked_light.y;
#endif
#ifdef USER_SURFACE
    apply_user_surface(s);
#endif
    // After a discard, derivatives are undefined, and so is the choice of a mipmap.
#if defined(PBR) && defined(LIT)
    s.roughness = roughness_in_pixel(s);
#endif
#ifdef REFLECTS
    vec3 mirrored_sky = sky_color(reflect(-s.view, s.normal));
#endif
#ifdef MAY_BE_BLANK
    if (is_blank)
        discard;
#endif
#if defined(USER_SURFACE) && defined(TRANSPARENT)
    if (s.color.a == 0.0) // it may be writing depth
        discard;
#endif
#ifdef CUT_OUT
    if (s.color.a < material.cutoff)
        discard;
#endif
#ifdef INSPECTS
    pixel = inspected(s, own_color);
    return;
#endif
#ifdef GLOW
    s.color.a *= glow_opacity(s);
#endif

#ifdef LIT
    vec3 color = lit_color(s);
#else
    vec3 color = s.color.rgb;
#endif
#ifdef REFLECTS
    color = mix(color, mirrored_sky, material.mirrored_share);
#endif
    color += s.emissive;
#ifdef AMONG_WATER
    color = seen_through_water(color, s.position);
    if (!in_water_slab(s.position))
        discard;
#endif

#if defined(ADDITIVE)
    pixel = vec4(color * s.color.a * fog_clarity(s.position), 0.0);
#elif defined(TRANSPARENT)
    pixel = vec4(seen_through_fog(color, s.position), 1.0) * s.color.a;
#else
    pixel = opaque_pixel(seen_through_fog(color, s.position));
#endif
}
