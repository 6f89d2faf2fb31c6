#include "view/material_state.h"

#include "asset/image.h"
#include "base/color.h"
#include "format/live.h"

Material material_at(const Material *material, double time) {
    Material now = *material;
    node_animate(&now.node, time);
    return now;
}

vec4s material_color(const Material *now, bool has_vertex_colors) {
    if (is_given(now->color.x))
        return glms_vec4(now->color, now->opacity);
    float grey = now->texture || has_vertex_colors ? 1 : srgb_to_linear(0.8f);
    return VEC4(grey, grey, grey, now->opacity);
}

bool material_is_lit(const Material *material) {
    return material->shading != SHADING_UNLIT && material->shading != SHADING_GLOW;
}

static AlphaUse shader_alpha(const Material *material) {
    return material->custom.shader ? material->custom.shader->alpha : ALPHA_KEPT;
}

bool material_has_holes(const Material *material) {
    const UserShader *shader = material->custom.shader;
    return is_given(material->cutoff) || material->wireframe || (shader && shader->discards);
}

bool material_shows_triangles(const Material *material) {
    return material->shading == SHADING_FLAT || material->shading == SHADING_GOURAUD ||
           material->wireframe;
}

bool material_uses_uv(const Material *material) {
    return material_texture_count(material) > 0 || material->custom.shader;
}

// Models mostly leave both factors at 1 and say the rest in a map, even for wood.
bool material_mirrors_clearly(const Material *material) {
    const Image *metal = material->metallic_map ? material->metallic_map->image : NULL;
    const Texture *rough = material->roughness_map;
    float metallic = material->metallic * (metal ? metal->mean.b : 1);
    float roughness = material->roughness * (!rough ? 1 : rough->image ? rough->image->mean.g : 0);
    return material->reflect > 0.3f ||
           (material->shading == SHADING_PBR && metallic > 0.3f && roughness < 0.4f);
}

static bool material_uses_alpha(const Material *material) {
    return !material->ignores_alpha && material->texture && material->texture->image->has_alpha;
}

bool material_casts_shadows(const Material *material) {
    return material->casts_shadows && material->blend != BLEND_ADD &&
           material->shading != SHADING_GLOW;
}

bool material_outline_changes(const Material *material) {
    const Node *node = &material->node;
    const Texture *texture = material->texture;
    if (material->custom.shader &&
        (material->custom.shader->discards || shader_alpha(material) != ALPHA_KEPT))
        return true;
    return node_track(node, &material->opacity) || node_track(node, &material->cutoff) ||
           (material_uses_alpha(material) &&
            (node->tracks || texture->node.tracks || texture->frames.count > 1));
}

static bool is_transparent_without_shader(const Material *now, float lowest_vertex_alpha) {
    if (now->blend == BLEND_ADD || now->shading == SHADING_GLOW)
        return true;
    if (is_given(now->cutoff))
        return false;
    return now->opacity < 1 || material_uses_alpha(now) ||
           (lowest_vertex_alpha < 1 && !now->ignores_alpha);
}

bool material_is_transparent(const Material *now, float lowest_vertex_alpha) {
    return is_transparent_without_shader(now, lowest_vertex_alpha) ||
           (shader_alpha(now) != ALPHA_KEPT && !is_given(now->cutoff));
}

bool material_may_be_solid(const Material *material) {
    return shader_alpha(material) == ALPHA_OVERWRITTEN &&
           !is_transparent_without_shader(material, 1);
}

bool material_changes_beyond_color(const Material *material) {
    const Node *node = &material->node;
    size_t color_tracks = (node_track(node, &material->color) != NULL) +
                          (node_track(node, &material->opacity) != NULL);
    return node_track_count(node) > color_tracks;
}

static bool texture_is_live(const Texture *texture) {
    return texture && node_is_live(&texture->node);
}

// A generated texture or a camera's picture is made once a frame, for all who show it.
static bool texture_plays(const Texture *texture) {
    return texture && texture->frames.count > 1;
}

static bool any_map(const Material *material, bool (*holds)(const Texture *)) {
    MapList maps = material_maps(material);
    FOR_EACH (map, maps)
        if (holds(*map))
            return true;
    return false;
}

bool material_inputs_change(const Material *material) {
    bool changes = material_changes_beyond_color(material) || any_map(material, texture_plays) ||
                   material->custom.shader;
    FOR_EACH (layer, material->layers)
        changes |= layer->node.tracks || texture_plays(layer->texture);
    return changes;
}

bool material_is_set_live(const Material *material) {
    bool is_live = node_is_live(&material->node) || any_map(material, texture_is_live);
    FOR_EACH (layer, material->layers)
        is_live |= node_is_live(&layer->node) || texture_is_live(layer->texture);
    FOR_EACH (value, material->custom.values)
        is_live |= node_is_live(&value->node) || texture_is_live(value->texture);
    return is_live;
}
