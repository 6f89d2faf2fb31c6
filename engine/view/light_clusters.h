// Which lights may reach each part of a view. The picture is cut into square tiles, and each tile
// into slices by depth (Olsson, Billeter and Assarsson, "Clustered Deferred and Forward Shading").
#pragma once

#include "base/workers.h"
#include "view/light_reach.h"

// Set in the entry that ends a list.
#define LAST_IN_LIST 0x80000000u

enum { EMPTY_LIST = 0, CLUSTER_SLICES = 64 };

// Slices are even steps in the bits of the float `depth + depth_bias`. That is nearly a logarithm,
// so they thicken with distance as tiles widen; a large bias makes them all alike. Slice 1 starts
// at `first_bits`; the first and the last take all that is nearer or further than the rest.
typedef struct {
    int tile_size; // in pixels
    int columns, rows;
    float depth_bias;
    int32_t first_bits;
    float slices_per_bit;
} ClusterGrid;

typedef struct ClusterScratch ClusterScratch;

// Start with only `room` set, and keep it from frame to frame.
typedef struct {
    // The grid coarsens until it has no more clusters or entries than this, or has just one list.
    size_t room;
    ClusterGrid grid;
    // For each cluster, where its list starts in `entries`. Slices vary fastest, then columns,
    // then rows from the bottom.
    ARRAY(uint32_t) firsts;
    // Indices of lights, rising within each list. The entry at EMPTY_LIST names no light.
    ARRAY(uint32_t) entries;
    ClusterScratch *scratch;
} LightClusters;

// For point and spot lights. A reference view gets one list of them all, for every pixel.
void light_clusters_build(LightClusters *clusters, const View *view, const PosedLight *lights,
                          size_t count, Workers *workers);
void light_clusters_free(LightClusters *clusters);

// As shaders/lib/lights.glsl works it out.
int cluster_slice(const ClusterGrid *grid, float depth);
