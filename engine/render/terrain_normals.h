// The texture that holds a terrain's normals and its baked light; see surface/terrain_normal.glsl.
#pragma once

#include "render/frame.h"
#include "view/terrain.h"

// Makes it, if the store has none.
void terrain_normals_bind(const Frame *frame, const PlacedTerrain *placed);
// From the normals as they are stored to the world's.
mat3s terrain_normal_axes(const TerrainSight *sight);
