// What choosing a terrain's detail needs to know about its heights, measured once.
//
// The map is cut into square chunks, and each chunk into two right triangles. A triangle is refined
// by splitting it at the middle of its hypotenuse, so every sample is the split point of one pair
// of triangles (Evans, Kirkpatrick and Townsend, "Right-triangulated irregular networks", 2001).
// A sample's error is how far that split moves the surface, or any split that depends on it does.
// So whatever is split has its parents split too, and the triangles never have cracks.
#pragma once

#include "base/workers.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint16_t lowest, highest;
    float roughness; // how much the step between samples changes within a few cells
} ChunkSummary;

// The last chunks may overhang the map; there its edge samples are repeated.
typedef struct {
    int chunk_size;       // cells a side; a power of two
    int columns, rows;    // of chunks
    ChunkSummary *chunks; // row by row
    int stride;           // samples in a row of `errors`
    uint8_t *errors;      // read them with height_tree_error
    int steepest_step[2]; // the greatest difference between neighbours, along X and along Z
} HeightTree;

struct Heightmap;

HeightTree height_tree_build(const struct Heightmap *map, Workers *workers);
void height_tree_free(HeightTree *tree);

// Squares of any one size alternate, like a chessboard, in which diagonal is their hypotenuse.
static inline bool is_cut_north_west_to_south_east(int column, int row) {
    return (column + row) % 2 == 0;
}

// An error is kept as the top of a float: its exponent and three more bits. This one is 1/4, less
// than any that can occur, and stands for zero.
enum { ERROR_DROPPED_BITS = 20, ERROR_ZERO = 125 << 3 };

// In the unit of the samples, and rounded up by at most an eighth.
static inline float height_tree_error(const HeightTree *tree, int x, int z) {
    uint32_t code = tree->errors[(size_t)z * tree->stride + x];
    uint32_t bits = code ? (code + ERROR_ZERO) << ERROR_DROPPED_BITS : 0;
    float error;
    memcpy(&error, &bits, sizeof error);
    return error;
}
