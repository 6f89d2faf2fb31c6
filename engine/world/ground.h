// The surface of a terrain that may be moved, turned and scaled.
#pragma once

#include "world/pose.h"

#define TERRAIN_CUBE ((Box){VEC3(-0.5f, 0, -0.5f), VEC3(0.5f, 1, 0.5f)})

typedef struct {
    const Heightmap *heightmap;
    Transform transform; // from the heightmap's unit cube to the world
} Ground;

// The topmost point of the surface that is straight above or below some place.
typedef struct {
    double height; // in the world; beyond the terrain's edge, that of the edge
    double x, z;   // in the unit cube
    bool within_edges;
} Footing;

// For an index into `world->grounds`.
Ground pose_ground(Pose *pose, uint32_t index);

Footing ground_footing(const Ground *ground, dvec3 place);
// Degrees from level.
float ground_slope(const Ground *ground, Footing footing);
// Moves a frame up or down until it is `height` of its own units above the surface.
void ground_set_down(const Ground *ground, Transform *frame, double height);
