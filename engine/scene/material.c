#include "scene/tables.h"

// clang-format off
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
    KEY(Texture, file, path, NULL, "The image.", REQUIRED),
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

const Table texture_table = {.name = "texture",
                             .doc = "An image on a surface, or a mask.",
                             .size = sizeof(Texture),
                             .fields = texture_fields,
                             .shorthand = "file",
                             .collected = true};

static const Table layer_table = {.name = "layer",
                                  .doc = "An item of a material's `layers`.",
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
    KEY(Material, uv_scale, scale2, "[1, 1]", "How many times the texture repeats.", ANIMATED),
    KEY(Material, uv_offset, vector2, "[0, 0]", "Shifts the texture; (0, 0) is its bottom left.", ANIMATED),
    KEY(Material, layers, item, NULL, "Colours or textures laid over it, in order.", TABLE(layer_table), LIST_OF(MOST_LAYERS)),
    KEY(Material, reflect, number, "0", "The share of the mirrored sky.", SHARE, ANIMATED),
    KEY(Material, casts_shadows, flag, "true", "Whether it blocks the lights that have `shadows`."),
    KEY(Material, two_sided, flag, "false", "Draws the backs of triangles too."),
    KEY(Material, wireframe, flag, "false", "Draws only the edges of triangles."),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Material *material = thing;
    int count = material->texture != NULL;
    FOR_EACH (layer, material->layers)
        count += (layer->texture != NULL) + (layer->mask != NULL);
    return count <= MOST_MATERIAL_TEXTURES ||
           report_error(reader->diagnostics, member_place(json, "layers"),
                        "this material has %d textures and masks; the limit is %d", count,
                        MOST_MATERIAL_TEXTURES);
}

const Table material_table = {.name = "material",
                              .doc = "An entry of `materials`, or an object's own `material`.",
                              .size = sizeof(Material),
                              .fields = fields,
                              .finish = finish};

Material material_default(void) {
    Material material;
    table_default(&material_table, 0, &material);
    return material;
}
