// Finds the nearest point on a draft's triangles.
#pragma once

#include "asset/draft.h"

typedef struct {
    ARRAY(struct TreeNode) nodes;
    ARRAY(struct TreeTriangle) triangles;
} TriangleTree;

typedef struct {
    uint32_t triangle; // its number in the draft
    vec3s weights;     // of its three corners
    float distance;
    uint32_t slot; // where the tree keeps that triangle; the next search looks there first
} Nearest;

// The draft has at least one triangle.
TriangleTree triangle_tree_build(const Draft *draft);
void triangle_tree_free(TriangleTree *tree);

// Updates `nearest`, which is zeroed or holds an earlier answer. Triangles that face against
// `facing` count as farther, which tells the two sides of a thin sheet apart. The search ends early
// at any point closer than `close_enough`.
void triangle_tree_find(const TriangleTree *tree, vec3s point, vec3s facing, float close_enough,
                        Nearest *nearest);

float triangle_distance(vec3s a, vec3s b, vec3s c, vec3s point);
