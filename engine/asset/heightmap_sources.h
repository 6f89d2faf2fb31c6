// Where a heightmap's samples come from. Only heightmap.c calls these.
#pragma once

#include "asset/heightmap.h"

// Heights in any unit, the northern row first.
typedef struct {
    int width, depth;
    float *heights;
} Relief;

// A square of `source->resolution` samples a side, with heights from malloc.
Relief landscape_generate(const HeightSource *source, uint64_t seed, Workers *workers);

// Replaces each NaN with a smooth continuation of the heights around it. Some height must be known.
void relief_fill_voids(Relief relief);
