#include "scene/tables.h"

#define BLOOM TYPE(EFFECT_BLOOM)

// clang-format off
static const Word types[] = {
    [EFFECT_NEGATIVE] = {"negative", .doc = "Turns each colour into its opposite."},
    [EFFECT_GREYSCALE] = {"greyscale", .alias = "grayscale", .doc = "Keeps only brightness."},
    [EFFECT_SEPIA] = {"sepia", .doc = "The browns of an old photograph."},
    [EFFECT_NIGHT] = {"night", .doc = "Dark, blue and pale; bright lights stay bright."},
    [EFFECT_BLOOM] = {"bloom", .doc = "Bright things glow."},
    [EFFECT_TONEMAP] = {"tonemap", .doc = "Rolls highlights off instead of clipping them."},
    {0},
};

static const Field fields[] = {
    KEY(Effect, type, word, NULL, "The kind of effect.", WORDS(types), REQUIRED),
    NAME_KEY(Effect),
    KEY(Effect, strength, number, "1", "How much of the effect is mixed in.", SHARE, ONLY(~BLOOM), ANIMATED),
    KEY(Effect, strength, number, "1", "How bright the glow is.", WITHIN(0, 100), ONLY(BLOOM), ANIMATED),
    KEY(Effect, threshold, number, "0.6", "The brightness, in linear light, at which glowing starts.", NOT_NEGATIVE, ONLY(BLOOM), ANIMATED),
    KEY(Effect, radius, number, "0.5", "How far the glow spreads, as a share of the picture's height.", SHARE, ONLY(BLOOM), ANIMATED),
    KEY(Effect, exposure, number, "1", "Multiplies the light first.", WITHIN(0, 1e6), ONLY(TYPE(EFFECT_TONEMAP)), ANIMATED),
    SCHEDULE_KEYS(Effect),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    return schedule_check(reader, &((Effect *)thing)->schedule, json);
}

const Table effect_table = {.name = "effect",
                            .doc = "An item of `effects`.",
                            .size = sizeof(Effect),
                            .fields = fields,
                            .shorthand = "type",
                            .finish = finish};

const char *effect_name(EffectType type) {
    return types[type].word;
}

Effect effect_default(EffectType type) {
    Effect effect;
    table_default(&effect_table, (int)type, &effect);
    return effect;
}
