// Which chunks of which terrains a view sees, and how finely it needs them.
// terrain_mesh.h turns the answer into triangles.
#pragma once

#include "base/simd.h"
#include "view/view.h"

// A terrain's sides, as bits.
enum { SIDE_WEST = 1, SIDE_EAST = 2, SIDE_NORTH = 4, SIDE_SOUTH = 8 };

// How an error in height is weighed against its distance from the eye.
typedef struct {
    vec2s eye; // the point of the grid under the eye
    // A step (x, z) on the grid is sqrt(xx * x * x + xz * x * z + zz * z * z) metres along the
    // ground.
    float xx, xz, zz;
    float cell_size; // at most this many metres a cell, in any direction
    float clearance; // no part of the terrain is nearer to the eye
    // An error of one sample unit may stay beyond this distance; infinite for full detail.
    float reach_of_error;
    float reach_of_cell; // beyond this distance a cell is too small to see
} TerrainDetail;

// One terrain as one view sees it. Its grid counts cells along X and Z from a sample near the eye,
// which keeps floats precise there, and counts Y in the samples' own unit.
typedef struct {
    const PlacedTerrain *placed;
    int anchor_x, anchor_z; // the sample at the grid's origin
    mat3s axes;             // from the grid to the eye-relative world
    vec3s origin;
    float4 frustum[4]; // the four side planes on the grid: their x, y and z factors, and offsets
    TerrainDetail detail;
    unsigned joined_sides; // those that meet another terrain
    bool transparent;      // so it is drawn far to near
    bool mirrored;
    bool hides_from_above; // it is solid, the eye is over it, and the near plane is clear of it
    size_t first_chunk, chunk_count;
    float order;
} TerrainSight;

// Chunks are dealt into strands that threads can refine side by side. The first holds those around
// the eye, which hide the most; each of the others holds an upright slice of the picture.
enum { TERRAIN_STRANDS = 5 };

typedef struct {
    int column, row;
    int strand;
    float order;
} TerrainChunk;

// In drawing order. A zeroed one is ready to use, and may be filled again and again.
typedef struct {
    View view;
    ARRAY(TerrainSight) sights;
    ARRAY(TerrainChunk) chunks;
    ARRAY(struct PosedTerrain) posed;
    uint64_t fingerprint; // differs between selections that give different triangles
} TerrainSelection;

// Selects either the opaque terrains, near to far, or the transparent ones, far to near.
void terrain_select(TerrainSelection *selection, Pose *pose, const View *view, bool transparent);
void terrain_selection_free(TerrainSelection *selection);
