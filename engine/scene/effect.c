#include "format/track.h"
#include "scene/tables.h"

#define OF(name) ONLY(TYPE(EFFECT_##name)), ANIMATED
#define AMPLIFIED (TYPE(EFFECT_BLOOM) | TYPE(EFFECT_SSAO))

// clang-format off
static const Word types[] = {
    [EFFECT_NEGATIVE] = {"negative", .doc = "Turns each colour into its opposite.", .example = "'during': [0, 20], 'every': 25"},
    [EFFECT_GREYSCALE] = {"greyscale", .alias = "grayscale", .doc = "Keeps only brightness.", .example = "'strength': 0.5"},
    [EFFECT_SEPIA] = {"sepia", .doc = "The browns of an old photograph.", .example = "'strength': {'keys': [[0, 0], [3, 1]]}"},
    [EFFECT_NIGHT] = {"night", .doc = "Dark, blue and pale; bright lights stay bright.", .example = "'strength': 0.8"},
    [EFFECT_NIGHT_VISION] = {"night_vision", .doc = "The grainy green of an image intensifier.", .example = "'gain': 5, 'grain': 0.2"},
    [EFFECT_VIGNETTE] = {"vignette", .doc = "Darkens the picture away from its middle.", .example = "'strength': 0.6"},
    [EFFECT_GRADE] = {"grade", .doc = "Adjusts tones and colours. With none of its own keys, a cinema look: cool shadows, warm highlights and more contrast.", .example = "'contrast': 1.1, 'warmth': 0.3"},
    [EFFECT_BLUR] = {"blur", .doc = "A Gaussian blur.", .example = "'radius': 0.02"},
    [EFFECT_SHARPEN] = {"sharpen", .doc = "Brings out fine detail.", .example = "'amount': 1.5"},
    [EFFECT_EDGES] = {"edges", .doc = "Draws lines where the colour changes.", .example = "'color': 'black', 'fill': 1"},
    [EFFECT_PIXELATE] = {"pixelate", .doc = "Large square pixels.", .example = "'size': 0.02"},
    [EFFECT_CUSTOM] = {"custom", .doc = "A shader of your own.", .example = "'shader': 'halftone.glsl'"},
    [EFFECT_SSAO] = {"ssao", .doc = "Ambient occlusion: darkens creases, corners and the ground under things.", .example = "'strength': 1.5"},
    [EFFECT_DEPTH_OF_FIELD] = {"depth_of_field", .doc = "Blurs what is out of focus.", .example = "'focus': 6"},
    [EFFECT_MOTION_BLUR] = {"motion_blur", .doc = "Smears what moves across the picture.", .example = "'shutter': 0.04"},
    [EFFECT_BLOOM] = {"bloom", .doc = "Bright things glow.", .example = "'strength': 1.8, 'threshold': 0.4"},
    [EFFECT_TONEMAP] = {"tonemap", .doc = "Rolls highlights off instead of clipping them.", .example = "'exposure': 1.3"},
    {0},
};

// An effect's function in shaders/effects/ takes its keys as arguments, in this order.
static const Field fields[] = {
    KEY(Effect, type, word, NULL, "The kind of effect.", WORDS(types), REQUIRED),
    NAME_KEY(Effect),
    KEY(Effect, strength, number, "1", "How much of the effect is mixed in.", SHARE, ONLY(~AMPLIFIED), ANIMATED),
    KEY(Effect, gain, number, "3", "How many times brighter dark things become.", WITHIN(0, 1000), OF(NIGHT_VISION)),
    KEY(Effect, grain, number, "0.09", "How strong the noise is.", SHARE, OF(NIGHT_VISION)),
    KEY(Effect, color, color, "#59ff6e", "The colour of the screen.", OF(NIGHT_VISION)),
    KEY(Effect, radius, number, "0.3", "How far from the middle it starts, as a share of the picture's height.", WITHIN(0, 10), OF(VIGNETTE)),
    KEY(Effect, softness, number, "1.4", "How much further it takes to reach `color`.", WITHIN(0, 10), OF(VIGNETTE)),
    KEY(Effect, color, color, "black", "What the picture fades to.", OF(VIGNETTE)),
    KEY(Effect, brightness, number, "1", "Multiplies each channel.", WITHIN(0, 100), OF(GRADE)),
    KEY(Effect, contrast, number, "1", "Multiplies each channel's distance from 0.5.", WITHIN(0, 100), OF(GRADE)),
    KEY(Effect, saturation, number, "1", "Multiplies each colour's distance from its grey.", WITHIN(0, 100), OF(GRADE)),
    KEY(Effect, warmth, number, "0", "Shifts colours towards blue at -1 and orange at 1.", WITHIN(-1, 1), OF(GRADE)),
    KEY(Effect, shadows, color, "gray", "Tints dark tones; any grey leaves them alone.", OF(GRADE)),
    KEY(Effect, highlights, color, "gray", "Tints light tones; any grey leaves them alone.", OF(GRADE)),
    KEY(Effect, radius, number, "0.008", "The standard deviation, as a share of the picture's height.", SHARE, OF(BLUR)),
    KEY(Effect, radius, number, "0.0014", "The size of the detail, as a share of the picture's height.", WITHIN(0, 0.01), OF(SHARPEN)),
    KEY(Effect, amount, number, "1", "How much of the detail is added again.", WITHIN(0, 100), OF(SHARPEN)),
    KEY(Effect, radius, number, "0.001", "Half the width of a line, as a share of the picture's height.", WITHIN(0, 0.01), OF(EDGES)),
    KEY(Effect, color, color, "white", "Multiplies the lines, which take the hue of what they outline.", OF(EDGES)),
    KEY(Effect, fill, number, "0", "How much of the picture shows between the lines.", SHARE, OF(EDGES)),
    KEY(Effect, size, number, "0.0125", "The side of a square, as a share of the picture's height.", SHARE, OF(PIXELATE)),
    KEY_AS("shader", Effect, custom.shader, shader, NULL, "A GLSL file that defines `vec4 effect(vec2 uv)` or `mainImage`.", ONLY(TYPE(EFFECT_CUSTOM)), REQUIRED),
    KEY_AS("uniforms", Effect, custom, uniforms, NULL, "Values, tracks and textures for the shader's uniforms.", ONLY(TYPE(EFFECT_CUSTOM))),
    KEY(Effect, strength, number, "1", "How dark the creases are.", WITHIN(0, 10), OF(SSAO)),
    KEY(Effect, radius, number, "0.1", "How far it looks for what is in the way, as a share of the picture's height.", WITHIN(0, 0.5), OF(SSAO)),
    KEY(Effect, focus, number, NULL, "The depth that is sharp, in metres; by default that of the middle of the picture.", POSITIVE, OF(DEPTH_OF_FIELD)),
    KEY(Effect, radius, number, "0.014", "The blur of what is very far away, as a share of the picture's height; less when the focus is beyond 8 m.", WITHIN(0, 0.05), OF(DEPTH_OF_FIELD)),
    KEY(Effect, shutter, number, "0.02", "How long the shutter is open, in seconds.", SHARE, OF(MOTION_BLUR)),
    KEY(Effect, strength, number, "1", "How bright the glow is.", WITHIN(0, 100), OF(BLOOM)),
    KEY(Effect, threshold, number, "0.6", "The brightness, in linear light, at which glowing starts.", NOT_NEGATIVE, OF(BLOOM)),
    KEY(Effect, radius, number, "0.5", "How far the glow spreads, as a share of the picture's height.", SHARE, OF(BLOOM)),
    KEY(Effect, exposure, number, "1", "Multiplies the light first.", WITHIN(0, 1e6), OF(TONEMAP)),
    SCHEDULE_KEYS(Effect),
    {0},
};
// clang-format on

// Each of the keys of `grade` is neutral by default, so that one can be changed by itself.
static void give_bare_grade_a_look(Effect *effect, const cJSON *json) {
    for (const Field *field = fields; json && field->key; field++)
        if (field->types == TYPE(EFFECT_GRADE) && json_member(json, field->key))
            return;
    effect->contrast = 1.08f;
    effect->saturation = 1.1f;
    effect->shadows = VEC3(0.1f, 0.22f, 0.3f);
    effect->highlights = VEC3(0.36f, 0.22f, 0.11f);
}

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    Effect *effect = thing;
    if (effect->type == EFFECT_GRADE)
        give_bare_grade_a_look(effect, json);
    return schedule_check(reader, &effect->schedule, json) &&
           shader_use_finish(reader, &effect->custom, ENTRY_EFFECT, json);
}

const Table effect_table = {.name = "effect",
                            .doc = "An item of `effects`.",
                            .size = sizeof(Effect),
                            .fields = fields,
                            .shorthand = "type",
                            .finish = finish};

bool effect_at(const Effect *effect, double time, Effect *now) {
    *now = *effect;
    node_animate(&now->node, time);
    return now->strength > 0 && schedule_is_on(&now->schedule, time);
}

const char *effect_name(EffectType type) {
    return types[type].word;
}

Effect effect_default(EffectType type) {
    Effect effect;
    table_default(&effect_table, (int)type, &effect);
    if (type == EFFECT_GRADE)
        give_bare_grade_a_look(&effect, NULL);
    return effect;
}

size_t effect_settings(const Effect *effect, EffectSetting settings[MOST_EFFECT_SETTINGS]) {
    size_t count = 0;
    for (const Field *field = fields; field->key; field++)
        if (field->animated && field_applies(field, (int)effect->type))
            settings[count++] = (EffectSetting){
                (const float *)((const char *)effect + field->offset), field->kind->parts};
    return count;
}
