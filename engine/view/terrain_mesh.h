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

// One batch of triangles. A zeroed one is ready to use.
typedef struct {
    ARRAY(vec3s) vertices; // on their sight's grid
    ARRAY(uint32_t) indices[TRIANGLE_KINDS];
    ARRAY(TerrainPart) parts;
    Horizon horizon;      // of the terrain under the eye, over all batches so far
    uint64_t fingerprint; // of the selection whose first batch this is
    size_t next_sight, next_chunk;
    uint32_t recent_vertices[TERRAIN_RECENT_VERTICES];
} TerrainMesh;

// Makes the first batch, which is usually all there is, or keeps it if the selection has not
// changed. A mesh serves one TerrainSelection only. False if there is nothing to draw.
bool terrain_mesh_first(TerrainMesh *mesh, const TerrainSelection *selection);
// Replaces the batch with the one after it, if there is one.
bool terrain_mesh_next(TerrainMesh *mesh, const TerrainSelection *selection);
void terrain_mesh_free(TerrainMesh *mesh);
