#pragma once

#include "format/node.h"
#include "scene/schedule.h"

enum { MOST_EFFECTS = 32 };

typedef enum {
    EFFECT_NEGATIVE,
    EFFECT_GREYSCALE,
    EFFECT_SEPIA,
    EFFECT_NIGHT,
    EFFECT_BLOOM,
    EFFECT_TONEMAP,
} EffectType;

typedef struct {
    Node node;
    EffectType type;
    Schedule schedule;
    float strength;
    float threshold, radius; // bloom
    float exposure;          // tonemap
} Effect;

// The type's name in a scene file.
const char *effect_name(EffectType type);
// What the type's bare name reads as.
Effect effect_default(EffectType type);
