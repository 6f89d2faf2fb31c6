// How many pixels a terrain's triangles may stray in one view.
//
// Shading comes from a normal map, so coarse triangles only shift it a little on screen. That goes
// unseen on smooth or evenly lit ground, and shows where fine, sharp shading fills the picture.
// The estimate changes smoothly with the view, as the mesh must.
#pragma once

#include "view/terrain.h"

// Sums over the chunks of all terrains, in shares of the picture.
typedef struct {
    float covered;
    float busy; // weighted by the square of how much the slope changes from pixel to pixel
} TerrainCover;

void terrain_cover_add(TerrainCover *cover, const TerrainSight *sight, const ChunkSummary *chunk,
                       vec3s center, const View *view);

// The light on level ground, and what is seen behind it.
typedef struct {
    float level;
    float sway;     // how much a radian of tilt changes it
    vec3s backdrop; // NaN if the sky has many colours
} GroundLight;

GroundLight ground_light(Pose *pose, const View *view);

float terrain_tolerance(TerrainCover cover, const Material *now, GroundLight light,
                        const View *view);
