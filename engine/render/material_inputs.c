#include "render/material_inputs.h"

#include "asset/image.h"
#include "format/track.h"
#include "gpu/freezing.h"
#include "gpu/program.h"
#include "view/material_state.h"

#include <assert.h>
#include <stdio.h>

enum { VECTORS_PER_LAYER = 3 };

static int add_map(MaterialMaps *maps, const Texture *texture, TextureUse use) {
    assert(maps->count < MOST_MATERIAL_TEXTURES);
    maps->maps[maps->count].texture = *texture;
    maps->maps[maps->count].use = use;
    return maps->count++;
}

// Defines `name` as the arguments of texel_at().
static void define_map(Text *defines, const char *name, const Texture *texture, int number) {
    const MapPlacement *placement = texture->placement;
    if (!placement) {
        text_append(defines, "#define %s maps[%d], place\n", name, number);
        return;
    }
    text_append(defines, "#define %s maps[%d], placed(%d, %s)\n#define PLACED_MAPS\n", name, number,
                number, placement->uses_second_uvs ? "second_uv" : "s.uv");
    define_if(defines, placement->uses_second_uvs, "USES_SECOND_UV");
}

// An animated term stays in the shader while it passes through zero, so nothing compiles mid-show.
static bool may_show(const Material *material, const float *values, int count) {
    bool shows = node_track(&material->node, values);
    for (int i = 0; i < count; i++)
        shows |= values[i] > 0;
    return shows;
}

typedef struct {
    const Material *first;
    bool specular_differs, shininess_differs;
} Highlights;

static void compare_highlights(Highlights *highlights, const Material *material) {
    if (!may_show(material, material->specular.raw, 3))
        return;
    const Material *first = highlights->first = highlights->first ? highlights->first : material;
    highlights->specular_differs |= node_track(&material->node, &material->specular) ||
                                    !glms_vec3_eqv(material->specular, first->specular);
    highlights->shininess_differs |= node_track(&material->node, &material->shininess) ||
                                     material->shininess != first->shininess;
}

// Values that differ stay uniforms, because a shader for each would take too long to compile.
void materials_append_shared_defines(const World *world, Text *defines) {
    if (world->scene->is_edited)
        return;
    Highlights highlights = {0};
    FOR_EACH (look, world->looks)
        compare_highlights(&highlights, look->material);
    FOR_EACH (terrain, world->terrains)
        compare_highlights(&highlights, terrain->material);
    const Material *first = highlights.first;
    if (first && !highlights.specular_differs)
        define_floats(defines, "SHARED_SPECULAR", first->specular.raw, 3);
    if (first && !highlights.shininess_differs && first->shininess == floorf(first->shininess))
        text_append(defines, "#define WHOLE_SHININESS %d\n", (int)first->shininess);
}

// GLSL 3.30 cannot index samplers in a loop, so the layers are written out one after another.
static void append_layers(const Material *material, MaterialMaps *maps, Text *defines) {
    text_append(defines, "#define LAYER_COUNT %zu\n#define LAYERS", material->layers.count);
    for (size_t i = 0; i < material->layers.count; i++) {
        const Layer *layer = &material->layers.items[i];
        text_append(defines, " lay_over(s, layer_color(%zu)", i);
        if (layer->texture)
            text_append(defines, " * layer_texture(%zu, untiled, maps[%d])", i,
                        add_map(maps, layer->texture, (TextureUse){0}));
        text_append(defines, ", 1.0");
        if (layer->mask) {
            Texture untiled = *layer->mask;
            untiled.wrap[0] = untiled.wrap[1] = WRAP_CLAMP;
            text_append(defines, " * %s_mask(s, maps[%d])",
                        untiled.image->has_alpha ? "alpha" : "grey",
                        add_map(maps, &untiled, (TextureUse){.is_data = true}));
        }
        if (is_given(layer->height.min))
            text_append(defines, " * height_weight(%zu, s)", i);
        if (is_given(layer->slope.min))
            text_append(defines, " * slope_weight(%zu, s)", i);
        text_append(defines, ");");
    }
    text_append(defines, "\n");
}

// Only those that can show. A picture that packs several kinds of data is sampled once.
static void append_maps(const Material *material, MaterialMaps *maps, Text *defines) {
    const Material *m = material;
    bool lit = material_is_lit(m), pbr = m->shading == SHADING_PBR;
    bool tilts = (lit && m->shading != SHADING_GOURAUD) || m->shading == SHADING_GLOW ||
                 may_show(m, &m->reflect, 1);
    bool is_relief = m->normal_map && m->normal_map->type != TEXTURE_FILE;
    const TextureUse color = {.ignores_alpha = true}, data = {.is_data = true};
    const struct {
        const char *name;
        const Texture *texture;
        bool shows;
        TextureUse use;
    } slots[] = {
        {"COLOR_MAP", m->texture, true, {.ignores_alpha = m->ignores_alpha, .cutoff = m->cutoff}},
        {"NORMAL_MAP", m->normal_map, tilts, {.is_data = true, .as_normals = is_relief}},
        {"BUMP_MAP", m->bump_map, tilts, {.is_data = true, .as_normals = true}},
        {"SPECULAR_MAP", m->specular_map, lit && !pbr, color},
        {"EMISSIVE_MAP", m->emissive_map, true, color},
        {"METALLIC_MAP", m->metallic_map, pbr, data},
        {"ROUGHNESS_MAP", m->roughness_map, pbr, data},
        {"OCCLUSION_MAP", m->occlusion_map, lit, data},
    };
    const Texture *previous = NULL;
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        if (!slots[i].texture || !slots[i].shows)
            continue;
        if (slots[i].texture != previous)
            add_map(maps, slots[i].texture, slots[i].use);
        define_map(defines, slots[i].name, slots[i].texture, maps->count - 1);
        previous = slots[i].texture;
    }
    define_if(defines, m->texture && m->ignores_alpha, "IGNORES_ALPHA");
}

static void append_shading(const Material *material, Text *defines) {
    static const char *const profiles[] = {
        [PROFILE_CENTER] = "x", [PROFILE_EDGE] = "1.0 - x", [PROFILE_BOTH] = "abs(2.0 * x - 1.0)"};
    Shading shading = material->shading;
    bool lit = material_is_lit(material);
    define_if(defines, lit, "LIT");
    define_if(defines,
              lit && shading != SHADING_PBR && may_show(material, material->specular.raw, 3),
              "SPECULAR");
    define_if(defines, shading == SHADING_BLINN, "BLINN");
    define_if(defines, shading == SHADING_GOURAUD, "GOURAUD");
    define_if(defines, shading == SHADING_FLAT, "FLAT");
    define_if(defines, shading == SHADING_PBR, "PBR");
    if (shading == SHADING_TOON)
        text_append(defines, "#define TOON_BANDS %d.0\n", material->bands);
    if (shading == SHADING_GLOW)
        text_append(defines, "#define GLOW %s\n", profiles[material->profile]);
}

MaterialMaps material_append_defines(const Material *material, Text *defines) {
    MaterialMaps maps;
    maps.count = 0;
    append_shading(material, defines);
    define_if(defines, may_show(material, material->emissive.raw, 3), "EMISSIVE");
    define_if(defines, may_show(material, &material->reflect, 1), "REFLECTS");
    define_if(defines, is_given(material->cutoff) && !material->ignores_alpha, "CUT_OUT");
    define_if(defines, material->blend == BLEND_ADD, "ADDITIVE");
    define_if(defines, material->two_sided, "TWO_SIDED");
    append_maps(material, &maps, defines);
    if (material->layers.count > 0)
        append_layers(material, &maps, defines);
    if (maps.count > 0)
        text_append(defines, "#define USES_UV\n#define MAP_COUNT %d\n", maps.count);
    return maps;
}

// How tall the things are that a range of heights might be meant for.
static float height_of_land(const World *world) {
    float height = 0;
    FOR_EACH (terrain, world->terrains)
        height = larger(height, terrain->size.y *
                                    glms_vec3_norm(terrain->placement.transform.basis.col[1]));
    return height > 0 ? height : world->bounds.max.y - world->bounds.min.y;
}

// The two ramps of a band that is 1 from `from` to `to`, and falls to 0 at `before` and `after`.
static vec4s band(float before, float from, float to, float after) {
    float rise = 1 / larger(from - before, 1e-5f), fall = 1 / larger(after - to, 1e-5f);
    return VEC4(from, rise, to, fall);
}

// Rises with the slope, as the normal's Y component falls.
static float steepness(float degrees) {
    return -cosf(glm_rad(clamp(degrees, 0, 180)));
}

// As the uniforms of the same names in shaders/surface/material.glsl.
typedef struct {
    vec4s layers[MOST_LAYERS * VECTORS_PER_LAYER], layer_heights[MOST_LAYERS];
} LayerUniforms;

static vec4s height_band(const Layer *layer, const Frame *frame) {
    // People end an open range with any large number, which must not widen its other end.
    float fade = layer->softness *
                 smaller(layer->height.max - layer->height.min, height_of_land(frame->world));
    float low = (float)(layer->height.min - frame->view.eye.y),
          high = (float)(layer->height.max - frame->view.eye.y);
    return band(low - fade, low, high, high + fade);
}

static vec4s slope_band(const Layer *layer) {
    Range slope = is_given(layer->slope.min) ? layer->slope : (Range){0, 180};
    float fade = layer->softness * (smaller(slope.max, 90) - smaller(slope.min, 90));
    return band(steepness(slope.min - fade), steepness(slope.min), steepness(slope.max),
                steepness(slope.max + fade));
}

static LayerUniforms describe_layers(const Material *material, const Frame *frame) {
    LayerUniforms described = {0};
    for (size_t i = 0; i < material->layers.count; i++) {
        Layer layer = material->layers.items[i];
        node_animate(&layer.node, frame->pose.time);
        vec4s *vectors = &described.layers[i * VECTORS_PER_LAYER];
        vectors[0] = glms_vec4(layer.color, layer.opacity);
        vectors[1] = VEC4(layer.uv_scale.x, layer.uv_scale.y, 0, 0);
        vectors[2] = slope_band(&layer);
        described.layer_heights[i] = height_band(&layer, frame);
    }
    return described;
}

void material_freeze(const Material *material, const Frame *frame, Text *defines) {
    if (material_inputs_change(material))
        return;
    freeze_floats(defines, "material.uv_scale", material->uv_scale.raw, 2);
    freeze_floats(defines, "material.uv_offset", material->uv_offset.raw, 2);
    freeze_array(defines, "layers", &FROZEN_VEC4, describe_layers(material, frame).layers,
                 material->layers.count * VECTORS_PER_LAYER);
}

void material_set_uniforms(const Material *material, const Frame *frame, GLuint program) {
    Material now = material_at(material, frame->pose.time);
    uniform_vec3(program, "material.specular", now.specular);
    uniform_float(program, "material.shininess", now.shininess);
    uniform_float(program, "material.metallic", now.metallic);
    uniform_float(program, "material.roughness", now.roughness);
    if (now.shading == SHADING_GOURAUD)
        uniform_float(program, "vertex_shininess", now.shininess);
    if (now.shading == SHADING_GLOW)
        uniform_float(program, "glow_softness", now.softness);
    uniform_vec3(program, "material.emissive",
                 glms_vec3_scale(now.emissive, now.emissive_intensity));
    uniform_float(program, "material.cutoff", now.cutoff);
    uniform_float(program, "material.mirrored_share", now.reflect);
    if (now.normal_map || now.bump_map || now.occlusion_map)
        uniform_vec3(program, "material.map_strengths",
                     VEC3(now.normal_scale, now.bump_scale, now.occlusion_strength));
    uniform_vec2(program, "material.uv_scale", now.uv_scale);
    uniform_vec2(program, "material.uv_offset", now.uv_offset);

    if (now.layers.count == 0)
        return;
    LayerUniforms described = describe_layers(&now, frame);
    uniform_vec4_array(program, "layers", described.layers, now.layers.count * VECTORS_PER_LAYER);
    uniform_vec4_array(program, "layer_heights", described.layer_heights, now.layers.count);
}

void material_bind_maps(const MaterialMaps *maps, Frame *frame, GLuint program) {
    for (int i = 0; i < maps->count; i++) {
        const Texture *texture = &maps->maps[i].texture;
        textures_bind(frame, SLOT_MATERIAL + i, texture, maps->maps[i].use);
        if (!texture->placement)
            continue;
        char name[32];
        snprintf(name, sizeof name, "map_transforms[%d]", i);
        uniform_mat3(program, name, texture->placement->transform);
    }
}
