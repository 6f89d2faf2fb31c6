// A grid of heights, from a file or a generator.
#pragma once

#include "asset/assets.h"
#include "asset/height_tree.h"
#include "base/memory.h"
#include "scene/terrain.h"

enum { FULL_HEIGHT = 65535 }; // the sample at the top of a terrain

typedef struct Heightmap {
    char *name;
    int width, depth;   // samples, west to east and north to south
    uint16_t *samples;  // the northern row first
    vec3s natural_size; // what a terrain's `size` defaults to
    HeightTree tree;
    uint64_t identity; // see base/identity.h
} Heightmap;

// Beyond the map's edge, these two give the nearest row or sample.
static inline const uint16_t *heightmap_row(const Heightmap *map, int z) {
    return map->samples + (size_t)MIN(MAX(z, 0), map->depth - 1) * (size_t)map->width;
}

static inline int heightmap_sample(const Heightmap *map, int x, int z) {
    return heightmap_row(map, z)[MIN(MAX(x, 0), map->width - 1)];
}

// `seed` is for a generator, and is the source's own if it has one. NULL after reporting why.
const Heightmap *heightmap_load(const Loader *loader, const HeightSource *source, uint64_t seed);

// These measure the map as a unit cube: X and Z from -0.5 to 0.5, Y from 0 to 1. Beyond its edge
// they give the nearest edge's value.

// The height of the triangles drawn at full detail.
float heightmap_height(const Heightmap *map, double x, double z);
// The rise of that height along X and along Z.
vec2s heightmap_gradient(const Heightmap *map, double x, double z);
