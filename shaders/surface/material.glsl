// Applies a material's own values, its texture and its layers to a surface.
#include "lib/frame.glsl"
#include "lib/sky_light.glsl"
#include "lib/surface.glsl"

struct Material {
    vec3 specular;
    float shininess;
    float metallic;
    float roughness;
    vec3 emissive;
    float cutoff;
    float mirrored_share;
    vec2 uv_scale;
    vec2 uv_offset;
};

uniform Material material;

#ifdef MAP_COUNT
uniform sampler2D maps[MAP_COUNT];
#endif

// Images are stored top row first, but (0, 0) is their bottom left.
vec4 sample_map(sampler2D map, vec2 uv) {
    return texture(map, vec2(uv.x, 1.0 - uv.y));
}

#ifdef LAYERS
// For each layer: colour and opacity, uv scale, band of heights, band of slopes.
uniform vec4 layers[4 * LAYER_COUNT];

vec4 layer_color(int layer) {
    return layers[4 * layer];
}

vec4 layer_texture(int layer, Surface s, sampler2D map) {
    return sample_map(map, s.uv * layers[4 * layer + 1].xy);
}

float alpha_mask(Surface s, sampler2D map) {
    return sample_map(map, s.uv).a;
}

float grey_mask(Surface s, sampler2D map) {
    return dot(sample_map(map, s.uv).rgb, vec3(0.2126, 0.7152, 0.0722));
}

// A band is its start, the rate at which it fades before that, and the same for its end.
float band_weight(vec4 band, float value) {
    float outside = max((band.x - value) * band.y, (value - band.z) * band.w);
    return 1.0 - smoothstep(0.0, 1.0, outside);
}

float height_weight(int layer, Surface s) {
    return band_weight(layers[4 * layer + 2], s.position.y);
}

float slope_weight(int layer, Surface s) {
    return band_weight(layers[4 * layer + 3], -s.normal.y);
}

void lay_over(inout Surface s, vec4 color, float weight) {
    s.color.rgb = mix(s.color.rgb, color.rgb, color.a * weight);
}
#endif

void apply_material(inout Surface s) {
    vec2 tiled_uv = s.uv * material.uv_scale + material.uv_offset;
#if defined(COLOR_MAP) && defined(IGNORES_ALPHA)
    s.color.rgb *= sample_map(COLOR_MAP, tiled_uv).rgb;
#elif defined(COLOR_MAP)
    s.color *= sample_map(COLOR_MAP, tiled_uv);
#endif
#ifdef LAYERS
    LAYERS
#endif
    s.uv = tiled_uv;
    s.metallic = material.metallic;
    s.roughness = material.roughness;
    s.occlusion = 1.0;
#ifdef SKY_LIGHT
    s.ambient = sky_irradiance(s.normal) * s.occlusion;
#else
    s.ambient = AMBIENT * s.occlusion;
#endif
#ifdef SHARED_SPECULAR
    s.specular = SHARED_SPECULAR;
#else
    s.specular = material.specular;
#endif
    s.shininess = material.shininess;
#ifdef EMISSIVE
    s.emissive = material.emissive;
#else
    s.emissive = vec3(0.0);
#endif
}
