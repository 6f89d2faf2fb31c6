// The steps by which a heightmap's samples are made.
#pragma once

#include "asset/heightmap.h"

// Heights in any unit, the northern row first.
typedef struct {
    int width, depth;
    float *heights;
} Relief;

// Beyond the edge, the nearest height.
static inline float *relief_at(Relief relief, int x, int z) {
    x = MIN(MAX(x, 0), relief.width - 1), z = MIN(MAX(z, 0), relief.depth - 1);
    return &relief.heights[(size_t)z * relief.width + x];
}

// The average of the known heights in each two by two block, from malloc.
Relief relief_halved(Relief relief);

// Carves valleys and gullies.
void relief_erode(Relief relief, Workers *workers);

// A square of `source->resolution` samples a side, with heights from malloc.
Relief landscape_generate(const HeightSource *source, uint64_t seed, Workers *workers);

// Replaces each NaN with a smooth continuation of the heights around it. Some height must be known.
void relief_fill_voids(Relief relief);
