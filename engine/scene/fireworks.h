#pragma once

#include "base/array.h"
#include "format/node.h"

enum { MOST_PARTICLES = 20000000 }; // alive at once, trails included

typedef enum {
    BURST_PEONY,
    BURST_RING,
    BURST_WILLOW,
    BURST_PALM,
    BURST_CROSSETTE,
    BURST_CRACKLE,
    BURST_HEART,
} BurstShape;

typedef struct {
    Node node;
    double start, rate;
    double count; // rockets in all; may be not given
    vec2s spread;
    float rise;
    Range height, radius, life;
    int sparks;
    float spark_size;
    float gravity;
    float trail;
    float glow;
    float smoke;             // may be not given
    LIST(BurstShape) shapes; // never empty
    LIST(vec3s) colors;      // never empty
    double seed;             // may be not given
} Fireworks;
