#include "scene/tables.h"

#define LINEAR TYPE(FOG_LINEAR)

// clang-format off
static const Word types[] = {
    [FOG_EXP2] = {"exp2", .doc = "Clear nearby, then closing in quickly."},
    [FOG_EXP] = {"exp", .doc = "An even haze."},
    [FOG_LINEAR] = {"linear", .doc = "Thickens steadily between two distances."},
    {0},
};

static const Field fields[] = {
    KEY(Fog, type, word, "exp2", "The equation.", WORDS(types)),
    KEY(Fog, color, color, NULL, "By default the sky's horizon, else `background`, else `#c0c8d0`.", ANIMATED),
    KEY(Fog, density, number, "0.02", "How thick it is, per metre.", NOT_NEGATIVE, ONLY(~LINEAR), ANIMATED),
    KEY(Fog, start, number, "10", "The distance at which it begins.", ONLY(LINEAR), ANIMATED),
    KEY(Fog, end, number, "100", "The distance at which it hides everything.", ONLY(LINEAR), ANIMATED),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Fog *fog = thing;
    return fog->end > fog->start ||
           report_error(reader->diagnostics, member_place(json, "end"),
                        "the fog's \"end\" must be greater than its \"start\"");
}

const Table fog_table = {.name = "fog",
                         .doc = "The top-level `fog`.",
                         .size = sizeof(Fog),
                         .fields = fields,
                         .finish = finish};
