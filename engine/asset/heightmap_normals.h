// A heightmap's normals as a texture, which lets coarse triangles keep every sample's shading.
#pragma once

#include "asset/heightmap.h"

// X and Z of a normal that is scaled so that |x| + y + |z| is 1. Each is kept as 128 + 127 * value.
typedef struct {
    uint8_t x, z;
} PackedNormal;

typedef struct {
    int width, depth;
    PackedNormal *normals; // from malloc; the northern row first
} NormalGrid;

// From central differences, and one-sided ones at the edges. `steepness` is the slope, along X and
// along Z, at which neighbouring samples differ by 1.
NormalGrid heightmap_normals(const Heightmap *map, vec2s steepness, Workers *workers);
// The next mipmap level.
NormalGrid normal_grid_halved(NormalGrid grid, Workers *workers);
