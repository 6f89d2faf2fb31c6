#include "scene/tables.h"

#define LINEAR TYPE(FOG_LINEAR)

// clang-format off
static const Word types[] = {
    [FOG_EXP2] = {"exp2", .doc = "Clear nearby, then closing in quickly.", .example = "'density': 0.012, 'color': '#c8d4e0'"},
    [FOG_EXP] = {"exp", .doc = "An even haze.", .example = "'density': 0.05, 'height': 2, 'falloff': 4"},
    [FOG_LINEAR] = {"linear", .doc = "Thickens steadily between two distances.", .example = "'start': 20, 'end': 150"},
    {0},
};

static const Field fields[] = {
    KEY(Fog, type, word, "exp2", "The equation.", WORDS(types)),
    KEY(Fog, color, color, NULL, "By default the sky's horizon, else `background`, else `#c0c8d0`.", ANIMATED),
    KEY(Fog, density, number, "0.02", "How thick it is, per metre.", NOT_NEGATIVE, ONLY(~LINEAR), ANIMATED),
    KEY(Fog, start, number, "10", "The distance at which it begins.", ONLY(LINEAR), ANIMATED),
    KEY(Fog, end, number, "100", "The distance at which it hides everything.", ONLY(LINEAR), ANIMATED),
    KEY(Fog, height, number, "0", "The Y above which it thins. With neither this nor `falloff`, it is even everywhere.", ANIMATED),
    KEY(Fog, falloff, number, "10", "The rise, in metres, over which it thins by a factor of e.", NOT_NEGATIVE, ANIMATED),
    {0},
};

static const Word shapes[] = {[FOG_BOX] = {.word = "box"}, [FOG_SPHERE] = {.word = "sphere"}, {0}};

static const Field volume_fields[] = {
    KEY(FogVolume, shape, word, "box", "Left out, it is a sphere if there is a `radius`.", WORDS(shapes)),
    KEY(FogVolume, size, vector3, "[1, 1, 1]", "Of a box, along X, Y and Z.", NOT_NEGATIVE, ANIMATED),
    KEY(FogVolume, radius, number, "0.5", "Of a sphere.", NOT_NEGATIVE, ANIMATED),
    KEY(FogVolume, color, color, NULL, "By default the colour that the scene's `fog` has, or would have.", ANIMATED),
    KEY(FogVolume, density, number, "0.2", "How thick it is, per metre.", NOT_NEGATIVE, ANIMATED),
    KEY(FogVolume, softness, number, "0", "The share of the half-extent that fades.", SHARE, ANIMATED),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    Fog *fog = thing;
    fog->is_layer = json_member(json, "height") || json_member(json, "falloff");
    return fog->end > fog->start ||
           report_error(reader->diagnostics, member_place(json, "end"),
                        "the fog's \"end\" must be greater than its \"start\"");
}

const Table fog_table = {.name = "fog",
                         .doc = "The top-level `fog`.",
                         .size = sizeof(Fog),
                         .fields = fields,
                         .finish = finish};

static bool finish_volume(Reader *reader, void *thing, const cJSON *json) {
    FogVolume *volume = thing;
    if (!json_member(json, "shape") && json_member(json, "radius"))
        volume->shape = FOG_SPHERE;
    const char *misfit = volume->shape == FOG_SPHERE ? "size" : "radius";
    return !json_member(json, misfit) ||
           report_error(reader->diagnostics, member_place(json, misfit),
                        "a %s of fog has no \"%s\"; a box takes \"size\", and a sphere \"radius\"",
                        shapes[volume->shape].word, misfit);
}

const Table fog_volume_table = {.name = "fog_volume",
                                .size = sizeof(FogVolume),
                                .fields = volume_fields,
                                .finish = finish_volume};

vec3s fog_volume_half_size(const FogVolume *volume) {
    return glms_vec3_abs(volume->shape == FOG_SPHERE ? glms_vec3_broadcast(volume->radius)
                                                     : glms_vec3_scale(volume->size, 0.5f));
}
