// Applies a material's own values, its maps and its layers to a surface.
#include "lib/color.glsl"
#include "lib/frame.glsl"
#include "lib/sky_light.glsl"
#include "surface/maps.glsl"

struct Material {
    vec3 specular;
    float shininess;
    float metallic;
    float roughness;
    vec3 emissive;
    float cutoff;
    float mirrored_share;
    vec3 map_strengths; // of the normal, bump and occlusion maps
    vec2 uv_scale;
    vec2 uv_offset;
};

uniform Material material;

#ifdef LAYERS
uniform vec4 layers[3 * LAYER_COUNT];   // for each: colour and opacity, uv scale, band of slopes
uniform vec4 layer_heights[LAYER_COUNT]; // bands, measured from the eye

vec4 layer_color(int layer) {
    return layers[3 * layer];
}

vec4 layer_texture(int layer, Place untiled, sampler2D map) {
    return texel_at(map, tiled(untiled, layers[3 * layer + 1].xy, vec2(0.0)));
}

float alpha_mask(Surface s, sampler2D map) {
    return sample_map(map, s.uv).a;
}

float grey_mask(Surface s, sampler2D map) {
    return luminance(sample_map(map, s.uv).rgb);
}

// A band is its start, the rate at which it fades before that, and the same for its end.
float band_weight(vec4 band, float value) {
    float outside = max((band.x - value) * band.y, (value - band.z) * band.w);
    return 1.0 - smoothstep(0.0, 1.0, outside);
}

float height_weight(int layer, Surface s) {
    return band_weight(layer_heights[layer], s.position.y);
}

float slope_weight(int layer, Surface s) {
    return band_weight(layers[3 * layer + 2], -s.normal.y);
}

void lay_over(inout Surface s, vec4 color, float weight) {
    s.color.rgb = mix(s.color.rgb, color.rgb, color.a * weight);
}
#endif

vec3 mapped_normal(Surface s, Place place) {
    vec3 tilt = vec3(0.0);
#ifdef NORMAL_MAP
    tilt += tilt_at(NORMAL_MAP, s) * material.map_strengths.x;
#endif
#ifdef BUMP_MAP
    tilt += tilt_at(BUMP_MAP, s) * material.map_strengths.y;
#endif
#ifdef TWO_SIDED
    tilt = gl_FrontFacing ? tilt : -tilt; // a bump on the front is a dent in the back
#endif
    vec3 normal = s.normal + tilt;
    return normal * inversesqrt(max(dot(normal, normal), 1e-20));
}

void apply_material(inout Surface s) {
    Place untiled = place_of(s), place = tiled(untiled, material.uv_scale, material.uv_offset);
#if defined(COLOR_MAP) && defined(IGNORES_ALPHA)
    s.color.rgb *= texel_at(COLOR_MAP).rgb;
#elif defined(COLOR_MAP)
    s.color *= texel_at(COLOR_MAP);
#endif
#ifdef LAYERS
    LAYERS
#endif
    s.uv = s.uv * material.uv_scale + material.uv_offset;
#if defined(NORMAL_MAP) || defined(BUMP_MAP)
    s.normal = mapped_normal(s, place);
#endif
    s.metallic = material.metallic;
    s.roughness = material.roughness;
    s.occlusion = 1.0;
#ifdef METALLIC_MAP
    s.metallic *= texel_at(METALLIC_MAP).b;
#endif
#ifdef ROUGHNESS_MAP
    s.roughness *= texel_at(ROUGHNESS_MAP).g;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, texel_at(OCCLUSION_MAP).r, material.map_strengths.z);
#endif
#ifdef SKY_LIGHT
    s.ambient = sky_irradiance(s.normal) * s.occlusion;
#else
    s.ambient = frame.ambient * s.occlusion;
#endif
#ifdef SHARED_SPECULAR
    s.specular = SHARED_SPECULAR;
#else
    s.specular = material.specular;
#endif
#ifdef SPECULAR_MAP
    s.specular *= texel_at(SPECULAR_MAP).rgb;
#endif
    s.shininess = material.shininess;
#ifdef EMISSIVE
    s.emissive = material.emissive;
#else
    s.emissive = vec3(0.0);
#endif
#ifdef EMISSIVE_MAP
    s.emissive *= texel_at(EMISSIVE_MAP).rgb;
#endif
}
