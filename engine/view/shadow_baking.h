// What the light map of a `baked` terrain is made for.
#pragma once

#include "asset/heightmap_light.h"
#include "world/pose.h"

typedef struct {
    BakeRequest request;
    vec3s towards_sun; // in the world; zero if no sun's shadow is baked
} TerrainBaking;

// Takes the first sun that keeps its direction, unless the terrain itself moves.
TerrainBaking terrain_baking(const World *world, const PlacedTerrain *terrain);
