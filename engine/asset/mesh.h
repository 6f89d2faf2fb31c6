// Triangles ready to draw, at several levels of detail.
#pragma once

#include "asset/draft.h"
#include "asset/figure.h"

#include <stdint.h>

enum { MOST_MESH_LEVELS = 16 };
// A simplified level's error is at least this share of its farthest deviation. So at half a pixel
// of error nothing is much over a pixel out.
#define FARTHEST_SHARE 0.4f

// Each level has its own run of vertices, in the order that its indices first use them.
typedef struct {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; // indices count from `first_vertex`
    float error; // how far it strays from level 0, in the mesh's units; grows with the level
} MeshLevel;

typedef struct Mesh {
    char *name;
    uint64_t identity; // see base/identity.h
    ARRAY(vec3s) positions;
    ARRAY(vec3s) normals;     // of unit length, but short at the tip of a cone, where none is right
    ARRAY(vec2s) uvs;         // empty if it has none; (0, 0) is an image's bottom left
    ARRAY(vec2s) second_uvs;  // for some maps of a model; mostly empty
    ARRAY(vec4s) colors;      // empty if it has none; linear
    ARRAY(uint32_t) bindings; // as in DraftVertex; empty if it has none
    ARRAY(uint32_t) indices;
    MeshLevel levels[MOST_MESH_LEVELS];
    int level_count;
    // 1 along the axes in which levels stray, 0 along the others: a cylinder's error does not grow
    // when it is stretched along Y.
    vec3s error_axes;
    bool is_round;        // a primitive whose outline is meant to be a perfect curve
    bool is_convex;       // a primitive that is
    struct Mesh *outline; // a smooth sphere owns one, to stand in for it when it is small
    Box bounds;           // of every level
    float radius;         // of a sphere about the middle of `bounds` that holds every level
    // NULL unless a clip moves its vertices. Its bounds and errors then hold for every pose.
    const struct Deformation *deformation;
    Figure figure; // mostly FIGURE_NONE
} Mesh;

Mesh *mesh_create(const char *name);
void mesh_destroy(Mesh *mesh);

// Adds `draft` as the coarsest level, in the order that suits a vertex cache. Earlier levels that
// stray as far as this one are dropped, for nothing would choose them.
void mesh_add_level(Mesh *mesh, const Draft *draft, float error);

// For a mesh that was given its vertices directly: makes each four a quad, in the order of a strip,
// and those its one level.
void mesh_join_quads(Mesh *mesh);

// The tightest box around level 0 once it has been transformed.
Box mesh_exact_bounds(const Mesh *mesh, const Transform *transform);
