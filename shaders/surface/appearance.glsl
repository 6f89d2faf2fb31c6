// What each shading does to a whole surface, apart from its answer to one light.
#include "lib/lights.glsl"
#include "lib/sky_light.glsl"

#ifdef FLAT
vec3 facet_normal(Surface s) {
    vec3 normal = cross(normalize(dFdx(s.position)), normalize(dFdy(s.position)));
    float area = dot(normal, normal);
    return area > 1e-12 ? faceforward(normal, -s.view, normal) * inversesqrt(area) : s.normal;
}
#endif

#ifdef GLOW
uniform float glow_softness;

float glow_opacity(Surface s) {
    float x = min(abs(dot(s.normal, s.view)), 1.0);
    return pow(max(GLOW, 1e-20), glow_softness);
}
#endif

#if defined(PBR)
// A highlight smaller than a pixel would flicker, so it is widened by as much as the normal turns
// within one (Kaplanyan and others, 2016).
float roughness_in_pixel(Surface s) {
    const float smoothest = 0.03;
    vec3 across = dFdx(s.normal), up = dFdy(s.normal);
    float blur = min(0.15 * (dot(across, across) + dot(up, up)), 0.1);
    float alpha = max(s.roughness * s.roughness, smoothest * smoothest);
    return sqrt(sqrt(min(alpha * alpha + blur, 1.0)));
}

vec3 lit_color(Surface s) {
    s.metallic = clamp(s.metallic, 0.0, 1.0);
#ifdef SKY_LIGHT
    // A rough surface mirrors what lies nearer its normal.
    float alpha = s.roughness * s.roughness;
    vec3 mirrored = mix(reflect(-s.view, s.normal), s.normal, alpha * alpha);
    vec3 surroundings = sky_reflection(mirrored, s.roughness) * s.occlusion;
#else
    vec3 surroundings = s.ambient;
#endif
    vec3 diffuse = s.color.rgb * (1.0 - s.metallic) * s.ambient;
    return mix(diffuse, surroundings, surrounding_reflectance(s)) + direct_light(s);
}

#elif defined(GOURAUD)
in VertexLight {
    vec3 diffuse[2], specular[2]; // on the front and the back
} vertex_light;

// The share of the lights that their shadows leave to this pixel.
vec3 unshadowed_share(Surface s) {
    s.color = vec4(1.0);
    s.specular = vec3(0.0);
    vec3 shadowed = direct_light(s);
    shadows_count = false;
    return shadowed / max(direct_light(s), 1e-20);
}

vec3 lit_color(Surface s) {
    vec3 diffuse = vertex_light.diffuse[0], specular = vertex_light.specular[0];
#ifdef TWO_SIDED
    diffuse = gl_FrontFacing ? diffuse : vertex_light.diffuse[1];
    specular = gl_FrontFacing ? specular : vertex_light.specular[1];
#endif
#if defined(SHADOWS) || defined(BAKED)
    vec3 share = unshadowed_share(s);
    diffuse *= share;
    specular *= share;
#endif
    return s.color.rgb * (s.ambient + max(diffuse, 0.0)) + s.specular * max(specular, 0.0);
}

#else
vec3 lit_color(Surface s) {
    return s.color.rgb * s.ambient + direct_light(s);
}
#endif
