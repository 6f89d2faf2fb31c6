// The metallic-roughness model of glTF 2.0, times pi, so that its diffuse part matches Phong's.
#include "lib/surface.glsl"

// The share of light that is mirrored when it arrives head on.
vec3 facing_reflectance(Surface s) {
    return mix(vec3(0.04), s.color.rgb, s.metallic);
}

float fifth_power(float x) {
    return x * (x * x) * (x * x);
}

// Cook-Torrance, with the GGX distribution, Smith's correlated masking and Schlick's Fresnel term.
vec3 microfacet_share(Surface s, vec3 towards_light) {
    float alpha_squared = s.roughness * s.roughness * (s.roughness * s.roughness);
    float n_l = max(dot(s.normal, towards_light), 0.0), n_v = max(dot(s.normal, s.view), 1e-4);
    vec3 halfway = towards_light + s.view;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float n_h = clamp(dot(s.normal, halfway), 0.0, 1.0);

    float spread = 1.0 - n_h * n_h + n_h * n_h * alpha_squared;
    float masking = n_l * sqrt(mix(n_v * n_v, 1.0, alpha_squared)) +
                    n_v * sqrt(mix(n_l * n_l, 1.0, alpha_squared));
    float mirrored = 0.5 * alpha_squared / (spread * spread * masking);
    float grazing = fifth_power(1.0 - min(dot(s.view, halfway), 1.0));
    vec3 diffuse = s.color.rgb * (1.0 - s.metallic) * 0.96 * (1.0 - grazing);
    return (diffuse + mix(facing_reflectance(s), vec3(1.0), grazing) * mirrored) * n_l;
}

// The share of an even surrounding light that is mirrored: Karis's fit (2014) to the integral of
// the above, with the light that bounces between facets put back, so that rough metal is not dark.
vec3 surrounding_reflectance(Surface s) {
    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * max(dot(s.normal, s.view), 0.0)));
    vec2 terms = vec2(-1.04, 1.04) * (grazing * fit.x + fit.y) + fit.zw;
    vec3 facing = facing_reflectance(s);
    vec3 once = max(facing * terms.x + terms.y, 0.0);
    return once * (1.0 + facing * (1.0 / (terms.x + terms.y) - 1.0));
}
