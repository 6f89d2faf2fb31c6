#include "scene/tables.h"

#define FROM_FILE TYPE(TEXTURE_FILE)
#define CHECKER TYPE(TEXTURE_CHECKER)
#define NOISE TYPE(TEXTURE_NOISE)
#define BRICKS TYPE(TEXTURE_BRICKS)
#define WOOD TYPE(TEXTURE_WOOD)

// clang-format off
static const Word texture_types[] = {
    [TEXTURE_FILE] = {"file", .doc = "An image, or several in turn.", .example = "'file': 'label.png', 'wrap': 'clamp'"},
    [TEXTURE_CHECKER] = {"checker", .doc = "Squares.", .example = "'colors': ['white', 'firebrick'], 'count': 4"},
    [TEXTURE_NOISE] = {"noise", .doc = "Layers of Perlin noise.", .example = "'style': 'turbulent', 'colors': ['navy', 'white']"},
    [TEXTURE_BRICKS] = {"bricks", .doc = "A wall, with every other row shifted by half a brick.", .example = "'count': [3, 10], 'mortar': '#999'"},
    [TEXTURE_WOOD] = {"wood", .doc = "Planks, with the grain running across the picture.", .example = "'count': [1, 6], 'seed': 2"},
    {0},
};
static const Word styles[] = {[NOISE_PLAIN] = {.word = "plain"}, [NOISE_TURBULENT] = {.word = "turbulent"}, [NOISE_RIDGED] = {.word = "ridged"}, {0}};
static const Word wraps[] = {[WRAP_REPEAT] = {.word = "repeat"}, [WRAP_CLAMP] = {.word = "clamp"}, [WRAP_MIRROR] = {.word = "mirror"}, {0}};
static const Word filters[] = {[FILTER_TRILINEAR] = {.word = "trilinear"}, [FILTER_LINEAR] = {.word = "linear"}, [FILTER_NEAREST] = {.word = "nearest"}, {0}};
static const Word shadings[] = {
    [SHADING_PHONG] = {.word = "phong"}, [SHADING_BLINN] = {.word = "blinn"}, [SHADING_GOURAUD] = {.word = "gouraud"},
    [SHADING_FLAT] = {.word = "flat"}, [SHADING_TOON] = {.word = "toon"}, [SHADING_PBR] = {.word = "pbr"},
    [SHADING_UNLIT] = {.word = "unlit"}, [SHADING_GLOW] = {.word = "glow"}, {0},
};
static const Word profiles[] = {[PROFILE_CENTER] = {.word = "center", .alias = "centre"}, [PROFILE_EDGE] = {.word = "edge"}, [PROFILE_BOTH] = {.word = "both"}, {0}};
static const Word blends[] = {[BLEND_ALPHA] = {.word = "alpha"}, [BLEND_ADD] = {.word = "add"}, {0}};

static const Field texture_fields[] = {
    KEY(Texture, type, word, "file", "Where its pixels come from.", WORDS(texture_types)),
    KEY(Texture, file, path, NULL, "The image.", ONLY(FROM_FILE)),
    KEY(Texture, frames, path, NULL, "Images to show in turn, instead of `file`.", LIST_OF(MOST_FRAMES), ONLY(FROM_FILE)),
    KEY(Texture, camera, reference, NULL, "Shows what this camera sees, instead of `file`.", ONLY(FROM_FILE)),
    KEY(Texture, size, integers2, "[512, 512]", "Of the `camera`'s picture, in pixels; give it the shape of the surface.", WITHIN(1, 4096), ONLY(FROM_FILE)),
    KEY(Texture, fps, precise, "0", "How many of the `frames` pass in a second; they loop.", WITHIN(-1000, 1000), ONLY(FROM_FILE)),
    KEY(Texture, frame, number, "0", "Which of the `frames` shows, counted from 0; `fps` counts on from it.", ANIMATED, ONLY(FROM_FILE)),
    KEY(Texture, colors, color, "[\"#eeeeee\", \"#444444\"]", "The squares take these in turn, from the bottom left.", LIST_OF(MOST_PATTERN_COLORS), ONLY(CHECKER)),
    KEY(Texture, colors, color, "[\"black\", \"white\"]", "An even ramp, from the lowest value to the highest.", LIST_OF(MOST_PATTERN_COLORS), ONLY(NOISE)),
    KEY(Texture, colors, color, "[\"#7c3626\", \"#a4513a\", \"#b9734e\"]", "A ramp, from which each brick picks.", LIST_OF(MOST_PATTERN_COLORS), ONLY(BRICKS)),
    KEY(Texture, colors, color, "[\"#d3a66e\", \"#a8733f\", \"#66401f\"]", "A ramp, from the palest grain to the darkest.", LIST_OF(MOST_PATTERN_COLORS), ONLY(WOOD)),
    KEY(Texture, count, scale2, "[8, 8]", "Squares across and up; rounded.", WITHIN(1, 4096), ONLY(CHECKER)),
    KEY(Texture, count, scale2, "[4, 4]", "The largest features across and up; rounded.", WITHIN(1, 4096), ONLY(NOISE)),
    KEY(Texture, count, scale2, "[4, 12]", "Bricks across and up; rounded.", WITHIN(1, 4096), ONLY(BRICKS)),
    KEY(Texture, count, scale2, "[1, 4]", "Planks across and up; rounded.", WITHIN(1, 4096), ONLY(WOOD)),
    KEY(Texture, resolution, integer, "256", "Texels a side.", WITHIN(1, 4096), ONLY(NOISE)),
    KEY(Texture, resolution, integer, "512", "Texels a side.", WITHIN(1, 4096), ONLY(CHECKER | BRICKS | WOOD)),
    KEY(Texture, seed, whole, NULL, "Picks the pattern; without it, the name or the place of what it belongs to does.", ANY_SEED, ONLY(NOISE | BRICKS | WOOD)),
    KEY(Texture, style, word, "plain", "Soft clouds, billows with creases, or sharp crests.", WORDS(styles), ONLY(NOISE)),
    KEY(Texture, octaves, integer, "5", "Layers, each twice as fine as the last.", WITHIN(1, 12), ONLY(NOISE)),
    KEY(Texture, gain, number, "0.5", "How strong each layer is beside the last.", SHARE, ONLY(NOISE)),
    KEY(Texture, per_channel, flag, "false", "Gives red, green and blue each a noise of its own.", ONLY(NOISE)),
    KEY(Texture, speed, number, "0", "How many times a second its largest features change.", WITHIN(-1000, 1000), ONLY(NOISE)),
    KEY(Texture, gap, number, "0.14", "The width of a joint, as a share of a row's height.", SHARE, ONLY(BRICKS)),
    KEY(Texture, gap, number, "0.012", "The width of a joint, as a share of a row's height.", SHARE, ONLY(WOOD)),
    KEY(Texture, mortar, color, "#c4bcae", "The colour of the joints.", ONLY(BRICKS)),
    KEY(Texture, wrap, word_pair, "repeat", "What lies past its edges; two words are across and up.", WORDS(wraps)),
    KEY(Texture, filter, word, "trilinear", "How it is sampled.", WORDS(filters)),
    {0},
};

static const Field layer_fields[] = {
    NAME_KEY(Layer),
    KEY(Layer, color, color, "white", "Multiplies the texture, if there is one.", ANIMATED),
    KEY(Layer, texture, table, NULL, "The layer's picture.", TABLE(texture_table)),
    KEY(Layer, uv_scale, scale2, "[1, 1]", "How many times the texture repeats.", ANIMATED),
    KEY(Layer, opacity, number, "1", "Multiplies its weight.", SHARE, ANIMATED),
    KEY(Layer, mask, table, NULL, "Weights it by an image's alpha, or else its grey; never tiled.", TABLE(texture_table)),
    KEY(Layer, height, range, NULL, "The heights in the world at which it shows.", ANIMATED),
    KEY(Layer, slope, range, NULL, "The slopes at which it shows, in degrees from level.", WITHIN(0, 180), ANIMATED),
    KEY(Layer, softness, number, "0.1", "How far it fades beyond each end of a range, as a share of the range.", SHARE, ANIMATED),
    {0},
};
// clang-format on

static bool finish_texture(Reader *reader, void *thing, const cJSON *json) {
    Texture *texture = thing;
    Diagnostics *diagnostics = reader->diagnostics;
    if (!json_member(json, "seed")) // alike for all of a material's maps, so that they line up
        texture->seed = reader_default_seed(reader);
    if (texture->type != TEXTURE_FILE)
        return texture->colors.count > 0 ||
               report_error(diagnostics, member_place(json, "colors"), "\"colors\" is empty");
    int sources =
        (texture->file.path != NULL) + (texture->frames.count > 0) + (texture->camera.name != NULL);
    if (sources != 1)
        return report_error(diagnostics, json_place(json),
                            "this texture needs just one of \"file\", \"frames\", \"camera\" and a "
                            "generator's \"type\"");
    if (texture->frames.count == 0 && (json_member(json, "fps") || json_member(json, "frame")))
        return report_error(diagnostics, json_place(json), "\"fps\" and \"frame\" need \"frames\"");
    if (!texture->camera.name && json_member(json, "size"))
        return report_error(diagnostics, member_place(json, "size"), "\"size\" needs \"camera\"");
    if (texture->camera.name && !json_member(json, "wrap"))
        texture->wrap[0] = texture->wrap[1] = WRAP_CLAMP;
    if (texture->frames.count > 0)
        texture->frame_images =
            ARENA_NEW(&reader->arena, const struct Image *, texture->frames.count);
    return true;
}

const Table texture_table = {.name = "texture",
                             .doc = "An image or a pattern on a surface, or a mask.",
                             .size = sizeof(Texture),
                             .fields = texture_fields,
                             .shorthand = "file",
                             .finish = finish_texture,
                             .collected = true};

static const Table layer_table = {.name = "layer",
                                  .doc = "An item of a material's `layers`.",
                                  .example =
                                      "'color': 'snow', 'height': [130, 999], 'slope': [0, 40]",
                                  .size = sizeof(Layer),
                                  .fields = layer_fields};

// clang-format off
static const Field fields[] = {
    NAME_KEY(Material),
    KEY(Material, shading, word, "phong", "How light falls on it.", WORDS(shadings)),
    KEY(Material, color, color, NULL, "By default `[0.8, 0.8, 0.8]`, or white with a texture or vertex colours, which it multiplies.", ANIMATED),
    KEY(Material, specular, color, "black", "The colour of highlights.", ANIMATED),
    KEY(Material, shininess, number, "32", "Higher makes highlights smaller.", WITHIN(0, 100000), ANIMATED),
    KEY(Material, metallic, number, "0", "For `pbr`: 1 for a metal, whose `color` tints what it mirrors.", SHARE, ANIMATED),
    KEY(Material, roughness, number, "0.5", "For `pbr`: from a mirror at 0 to matt at 1.", SHARE, ANIMATED),
    KEY(Material, bands, integer, "3", "For `toon`: the steps of light on the lit side.", WITHIN(1, 64)),
    KEY(Material, profile, word, "center", "For `glow`: where it is most solid.", WORDS(profiles)),
    KEY(Material, softness, number, "1", "For `glow`: higher makes it fade sooner.", WITHIN(0, 1000), ANIMATED),
    KEY(Material, emissive, color, "black", "Light of its own.", ANIMATED),
    KEY(Material, emissive_intensity, number, "1", "Multiplies `emissive`.", NOT_NEGATIVE, ANIMATED),
    KEY(Material, opacity, number, "1", "Multiplies the texture's alpha.", SHARE, ANIMATED),
    KEY(Material, blend, word, "alpha", "Whether it covers what is behind it or adds to it.", WORDS(blends)),
    KEY(Material, cutoff, number, NULL, "Cuts holes where alpha is below this, instead of blending.", SHARE, ANIMATED),
    KEY(Material, texture, table, NULL, "The surface's picture.", TABLE(texture_table)),
    KEY(Material, normal_map, table, NULL, "Tilts the surface; green points up the picture.", TABLE(texture_table)),
    KEY(Material, normal_scale, number, "1", "Multiplies the slopes of `normal_map`.", WITHIN(-1000, 1000), ANIMATED),
    KEY(Material, bump_map, table, NULL, "Heights: white stands out by a fiftieth of the picture's width.", TABLE(texture_table)),
    KEY(Material, bump_scale, number, "1", "Multiplies the heights of `bump_map`.", WITHIN(-1000, 1000), ANIMATED),
    KEY(Material, specular_map, table, NULL, "Multiplies `specular`, which is then white by default.", TABLE(texture_table)),
    KEY(Material, emissive_map, table, NULL, "Multiplies `emissive`, which is then white by default.", TABLE(texture_table)),
    KEY(Material, metallic_map, table, NULL, "Its blue multiplies `metallic`, which is then 1 by default.", TABLE(texture_table)),
    KEY(Material, roughness_map, table, NULL, "Its green multiplies `roughness`, which is then 1 by default.", TABLE(texture_table)),
    KEY(Material, occlusion_map, table, NULL, "Its red multiplies the light from `ambient` or the sky.", TABLE(texture_table)),
    KEY(Material, occlusion_strength, number, "1", "How much `occlusion_map` counts.", SHARE, ANIMATED),
    KEY(Material, triplanar, flag, "true", "On terrain, lays textures on cliffs from the side."),
    KEY(Material, uv_scale, scale2, "[1, 1]", "How many times the texture repeats.", ANIMATED),
    KEY(Material, uv_offset, vector2, "[0, 0]", "Shifts the texture; (0, 0) is its bottom left.", ANIMATED),
    KEY(Material, layers, item, NULL, "Colours or textures laid over it, in order.", TABLE(layer_table), LIST_OF(MOST_LAYERS)),
    KEY(Material, reflect, number, "0", "The share of the mirrored sky.", SHARE, ANIMATED),
    KEY(Material, casts_shadows, flag, "true", "Whether it blocks the lights that have `shadows`."),
    KEY(Material, two_sided, flag, "false", "Draws the backs of triangles too."),
    KEY(Material, wireframe, flag, "false", "Draws only the edges of triangles."),
    KEY_AS("shader", Material, custom.shader, shader, NULL, "A GLSL file that defines `void surface(inout Surface s)`."),
    KEY_AS("uniforms", Material, custom, uniforms, NULL, "Values, tracks and textures for the shader's uniforms."),
    {0},
};
// clang-format on

MapList material_maps(const Material *material) {
    const Texture *slots[] = {material->texture,       material->normal_map,
                              material->bump_map,      material->specular_map,
                              material->emissive_map,  material->metallic_map,
                              material->roughness_map, material->occlusion_map};
    MapList maps = {0};
    _Static_assert(sizeof slots == sizeof maps.items, "a place for each");
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        if (slots[i])
            maps.items[maps.count++] = slots[i];
    return maps;
}

int material_texture_count(const Material *material) {
    int count = (int)material_maps(material).count;
    count += material->custom.shader ? material->custom.shader->sampler_count : 0;
    FOR_EACH (layer, material->layers)
        count += (layer->texture != NULL) + (layer->mask != NULL);
    return count;
}

FeedSet texture_feeds(const Texture *texture) {
    return texture && texture->camera.name ? 1U << texture->feed : 0;
}

FeedSet shader_feeds(const ShaderUse *use) {
    FeedSet feeds = 0;
    FOR_EACH (value, use->values)
        feeds |= texture_feeds(value->texture);
    return feeds;
}

FeedSet material_feeds(const Material *material) {
    FeedSet feeds = shader_feeds(&material->custom) | texture_feeds(material->texture) |
                    texture_feeds(material->specular_map) | texture_feeds(material->emissive_map);
    FOR_EACH (layer, material->layers)
        feeds |= texture_feeds(layer->texture);
    return feeds;
}

static bool is_no_camera(Reader *reader, const Texture *data) {
    return !texture_feeds(data) ||
           report_error(reader->diagnostics, data->camera.where,
                        "a camera can only be a picture, not a mask or a map of data");
}

static bool has_no_camera_as_data(Reader *reader, const Material *material) {
    bool valid = is_no_camera(reader, material->normal_map) &&
                 is_no_camera(reader, material->bump_map) &&
                 is_no_camera(reader, material->metallic_map) &&
                 is_no_camera(reader, material->roughness_map) &&
                 is_no_camera(reader, material->occlusion_map);
    FOR_EACH (layer, material->layers)
        valid &= is_no_camera(reader, layer->mask);
    return valid;
}

// A map multiplies a value, whose usual default would hide it.
static void let_maps_show(Material *material, const cJSON *json) {
    if (material->specular_map && !json_member(json, "specular"))
        material->specular = VEC3(1, 1, 1);
    if (material->emissive_map && !json_member(json, "emissive"))
        material->emissive = VEC3(1, 1, 1);
    if (material->metallic_map && !json_member(json, "metallic"))
        material->metallic = 1;
    if (material->roughness_map && !json_member(json, "roughness"))
        material->roughness = 1;
}

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    Material *material = thing;
    let_maps_show(material, json);
    if (!has_no_camera_as_data(reader, material) ||
        !shader_use_finish(reader, &material->custom, ENTRY_SURFACE, json))
        return false;
    int count = material_texture_count(material);
    return count <= MOST_MATERIAL_TEXTURES ||
           report_error(reader->diagnostics, member_place(json, "layers"),
                        "this material has %d textures and masks; the limit is %d", count,
                        MOST_MATERIAL_TEXTURES);
}

const Table material_table = {
    .name = "material",
    .doc = "An entry of `materials`, or an object's own `material`.",
    .example = "'shading': 'pbr', 'color': '#ffd88a', 'metallic': 1, 'roughness': 0.3",
    .size = sizeof(Material),
    .fields = fields,
    .finish = finish};

Material material_default(void) {
    Material material;
    table_default(&material_table, 0, &material);
    return material;
}
