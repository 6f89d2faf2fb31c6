// For each direction that a mesh can be seen from, the triangles that may then face the eye.
// Drawing only those spares the vertex work of faces that would be culled afterwards: half of a
// box, and about a third of something round.
#pragma once

#include "asset/mesh.h"

// A direction is the axis that the eye is farthest along, and the side of it on all three.
enum {
    FACING_DIRECTIONS = 3 * 8,
    ANY_DIRECTION = FACING_DIRECTIONS,
    ANY_FACING = FACING_DIRECTIONS
};

typedef struct {
    uint32_t first, count;
    uint32_t vertex_count; // how many different ones they name
} IndexRun;

typedef struct {
    uint8_t facing_of_direction[FACING_DIRECTIONS + 1]; // directions with equal triangles share one
    IndexRun runs[FACING_DIRECTIONS + 1];               // by facing
} LevelFacings;

typedef struct {
    LevelFacings *levels;
    ARRAY(uint32_t) indices; // runs count on into these from the end of the mesh's own
} Facings;

// Levels of more than `most_triangles` are drawn whole from every side.
Facings facings_build(const Mesh *mesh, size_t most_triangles);
void facings_free(Facings *facings);

// `eye` is in the mesh's frame, from the middle of its bounds.
int facing_direction(const Mesh *mesh, vec3s eye);
