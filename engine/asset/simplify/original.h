// The full mesh, with what it takes to derive coarse levels from it and compare them with it.
#pragma once

#include "asset/simplify/triangle_tree.h"

// Normals that part by more than 30 degrees make a crease.
#define CREASE_COSINE 0.866f

typedef struct {
    const Draft *draft;
    TriangleTree tree;
    // For each vertex, the first with the same position; and the first that differs only in normal.
    uint32_t *point_of, *unshaded_of;
    Occurrences vertices_at; // by point
    // For each vertex, a number that it shares with all that no texture or colour seam cuts off.
    uint32_t *chart_of;
    bool has_seams;
    // Machined, not grown: its faces are exact, so its levels keep their vertices where they were.
    bool has_hard_edges;
    float area;
    float uv_density; // how much texture coordinates change over one unit of length, on average
} Original;

Original original_create(const Draft *draft);
void original_free(Original *original);

// A level with only its shape: three corners for each triangle.
typedef struct {
    uint32_t vertex; // the one in the original that it came from
    vec3s place;
} OutlineCorner;

typedef ARRAY(OutlineCorner) Outline;

// Empty if none of the triangles has any area.
Draft dress_level(const Original *original, Outline outline);

// Turns the normals of a level towards the original's, and unless that has hard edges, moves its
// vertices too. Gives its error.
float fit_level(const Original *original, Draft *level);

// Shared by those two.

float triangle_area(const Draft *draft, size_t triangle);
// The normal is not of unit length.
DraftVertex triangle_blend(const Draft *draft, size_t triangle, vec3s weights);
float color_distance(const DraftVertex *a, const DraftVertex *b);
