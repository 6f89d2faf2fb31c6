// The triangles of selected terrain, made afresh for each view: as few as keep the surface within
// the allowed error, with no cracks, and changing smoothly as the eye moves.
#pragma once

#include "view/terrain_horizon.h"

// Triangles wholly in view are kept apart from those that cross its edge, since a driver may take
// a slower path for a whole draw when any of it needs clipping.
typedef enum { TRIANGLES_CLIPPED, TRIANGLES_WHOLE, TRIANGLE_KINDS } TriangleKind;

// One terrain's share of a batch.
typedef struct {
    const TerrainSight *sight;
    size_t first_index[TRIANGLE_KINDS], index_count[TRIANGLE_KINDS];
    size_t vertex_count;
} TerrainPart;

enum { TERRAIN_RECENT_VERTICES = 4096 };

// The triangles of one strand's chunks: usually all of them, else as many as fit.
typedef struct {
    ARRAY(vec3s) vertices; // on their sight's grid
    ARRAY(uint32_t) indices[TRIANGLE_KINDS];
    ARRAY(TerrainPart) parts;
    size_t next_sight, next_chunk;
    Horizon horizon;
    uint32_t recent_vertices[TERRAIN_RECENT_VERTICES];
} TerrainBatch;

// A zeroed one is ready to use. It serves one TerrainSelection only.
typedef struct {
    TerrainBatch batches[TERRAIN_STRANDS]; // in drawing order
    uint64_t fingerprint;                  // of the selection whose first batches these are
    Occluder *fence;
} TerrainMesh;

// Makes each strand's first batch, or keeps it if the selection has not changed.
void terrain_mesh_build(TerrainMesh *mesh, const TerrainSelection *selection, Workers *workers);
// Replaces a strand's batch with the one after it, if there is one.
bool terrain_mesh_next(TerrainMesh *mesh, const TerrainSelection *selection, int strand);
// Lets the hills hide other things too.
void terrain_mesh_occlude(TerrainMesh *mesh, Occlusion *occlusion, const View *view);
void terrain_mesh_free(TerrainMesh *mesh);
