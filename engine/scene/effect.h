#pragma once

#include "scene/schedule.h"
#include "scene/user_shader.h"

enum { MOST_EFFECTS = 32, MOST_EFFECT_SETTINGS = 12 };

typedef enum {
    // These change each pixel by itself. `P` in the window steps through them and the filters.
    EFFECT_NEGATIVE,
    EFFECT_GREYSCALE,
    EFFECT_SEPIA,
    EFFECT_NIGHT,
    EFFECT_NIGHT_VISION,
    EFFECT_VIGNETTE,
    EFFECT_GRADE,
    // Filters read other pixels too.
    EFFECT_BLUR,
    EFFECT_SHARPEN,
    EFFECT_EDGES,
    EFFECT_PIXELATE,
    EFFECT_CUSTOM,
    // These work on linear light, before the others, and in this order.
    EFFECT_SSAO,
    EFFECT_DEPTH_OF_FIELD,
    EFFECT_MOTION_BLUR,
    EFFECT_BLOOM,
    EFFECT_TONEMAP,
} EffectType;

// The keys of all the types; effect.c says which has which.
typedef struct {
    Node node;
    EffectType type;
    Schedule schedule;
    float strength;
    float radius, size, softness, amount, fill, threshold, exposure, focus, shutter, gain, grain;
    float brightness, contrast, saturation, warmth;
    vec3s color, shadows, highlights;
    ShaderUse custom;
} Effect;

static inline bool effect_is_filter(EffectType type) {
    return type >= EFFECT_BLUR && type <= EFFECT_CUSTOM;
}

static inline bool effect_works_on_light(EffectType type) {
    return type >= EFFECT_SSAO;
}

// Gives it as its tracks have it at `time`, and says whether it then does anything.
bool effect_at(const Effect *effect, double time, Effect *now);

// The type's name in a scene file.
const char *effect_name(EffectType type);
// What the type's bare name reads as.
Effect effect_default(EffectType type);

typedef struct {
    const float *values;
    int count; // 3 for a colour, else 1
} EffectSetting;

// The strength, then the type's own keys in the order of their table. Returns how many.
size_t effect_settings(const Effect *effect, EffectSetting settings[MOST_EFFECT_SETTINGS]);
