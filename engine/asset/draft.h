// One level of a mesh while it is being built. A zeroed Draft is empty.
#pragma once

#include "base/array.h"
#include "base/geometry.h"

#include <stdint.h>

typedef struct {
    vec3s position;
    vec3s normal; // zero if it is yet to be worked out
    vec2s uv, second_uv;
    float color[4];
    uint32_t binding; // in its Skin, plus one; 0 if it has none
} DraftVertex;

typedef struct {
    ARRAY(DraftVertex) vertices;
    ARRAY(uint32_t) indices;
    bool has_uvs, has_second_uvs, has_colors;
} Draft;

static inline DraftVertex *draft_corner(const Draft *draft, size_t triangle, size_t corner) {
    return &draft->vertices.items[draft->indices.items[3 * triangle + corner]];
}

// Gives the new vertex's index.
uint32_t draft_add_vertex(Draft *draft, DraftVertex vertex);
void draft_add_triangle(Draft *draft, uint32_t a, uint32_t b, uint32_t c);
// A convex polygon of the last `count` vertices.
void draft_add_fan(Draft *draft, uint32_t count);
void draft_free(Draft *draft);

// Merges equal vertices and drops unused ones.
void draft_weld(Draft *draft);
// Makes anyone's triangles safe to draw: drops those with no area or at no finite place, works out
// the normals that are missing or broken, and welds.
void draft_mend(Draft *draft);

// `indices` with each vertex replaced by the first that has the same position. From malloc.
uint32_t *draft_indices_by_position(const Draft *draft);

// Whether thousands of corners share one vertex. meshoptimizer's time goes with their square.
bool has_huge_fan(const uint32_t *indices, size_t count, size_t vertex_count);

// Of unit length, or zero for a triangle that has no area.
vec3s triangle_normal(vec3s a, vec3s b, vec3s c);

// For each of a range of keys, the places in a list where it occurs: those of key k are
// places[starts[k]] up to places[starts[k + 1]].
typedef struct {
    uint32_t *starts, *places;
} Occurrences;

Occurrences occurrences_find(const uint32_t *keys, size_t count, size_t key_limit);
void occurrences_free(Occurrences *occurrences);
