// A grid of heights, from a file or a generator.
#pragma once

#include "asset/assets.h"
#include "scene/terrain.h"

typedef struct Heightmap {
    char *name;
    int width, depth;   // samples, west to east and north to south
    uint16_t *samples;  // the northern row first; 65535 is the terrain's full height
    vec3s natural_size; // what a terrain's `size` defaults to
} Heightmap;

// `seed` is for a generator, and is the source's own if it has one. NULL after reporting why.
const Heightmap *heightmap_load(const Loader *loader, const HeightSource *source, uint64_t seed);

// These measure the map as a unit cube: X and Z from -0.5 to 0.5, Y from 0 to 1. Beyond its edge
// they give the nearest edge's value.

// The height of the triangles drawn at full detail.
float heightmap_height(const Heightmap *map, double x, double z);
// The rise of that height along X and along Z.
vec2s heightmap_gradient(const Heightmap *map, double x, double z);
