#include "view/light_clusters.h"

#include "base/sort.h"

#include <string.h>

// The finest grid. Beyond it, building lists costs more than shading with shorter ones saves.
enum { SMALLEST_TILE = 16, MOST_TILES = 4096 };

typedef struct {
    int first, last;
} Steps;

typedef struct {
    LightReach reach;
    uint32_t index;
    Steps columns, rows;
} SeenLight;

// The clusters of one tile that one light reaches, counted from the start of their row.
typedef struct {
    uint32_t light, first, last;
} Span;

typedef struct {
    uint32_t entering, leaving; // how many spans start here, and how many ended just before
    uint32_t list;
} Cluster;

// All but `lights` are for the row in hand.
struct ClusterScratch {
    ARRAY(SeenLight) lights;
    ARRAY(Beam) beams;
    ARRAY(Span) spans;
    ARRAY(Cluster) row;
    ARRAY(uint32_t) list_ends;
};

static int32_t depth_bits(const ClusterGrid *grid, float depth) {
    return (int32_t)sortable_bits(depth + grid->depth_bias);
}

int cluster_slice(const ClusterGrid *grid, float depth) {
    float slice = (float)(depth_bits(grid, depth) - grid->first_bits) * grid->slices_per_bit;
    return (int)clamp(slice + 1, 0, CLUSTER_SLICES - 1);
}

static int tiles_in(int pixels, int tile_size) {
    return (pixels + tile_size - 1) / tile_size;
}

static Steps tiles_under(Range pixels, int tile_size, int tile_count) {
    return (Steps){MIN((int)pixels.min / tile_size, tile_count - 1),
                   MIN((int)pixels.max / tile_size, tile_count - 1)};
}

static size_t count_steps(Steps steps) {
    return (size_t)steps.last - (size_t)steps.first + 1;
}

// The depths at which slices are worth having, and a typical light's range.
typedef struct {
    Range depths;
    float typical_range;
} LitSpace;

// A light far larger than the rest would stretch the slices, and gains little from them.
static LitSpace find_lit_space(const ClusterScratch *scratch) {
    const float outsized = 8;
    double logarithms = 0;
    FOR_EACH (light, scratch->lights)
        logarithms += log2f((float)light->reach.range);
    LitSpace lit = {{INFINITY, -INFINITY}, (float)exp2(logarithms / (double)scratch->lights.count)};
    FOR_EACH (light, scratch->lights)
        if (light->reach.range <= outsized * lit.typical_range)
            lit.depths = (Range){smaller(lit.depths.min, light->reach.depths.min),
                                 larger(lit.depths.max, light->reach.depths.max)};
    return lit;
}

static ClusterGrid fit_grid(const View *view, LitSpace lit, int tile_size, int slices) {
    ClusterGrid grid = {
        .tile_size = tile_size,
        .columns = tiles_in(view->width, tile_size),
        .rows = tiles_in(view->height, tile_size),
        // Near the eye, slices far thinner than a light would be wasted.
        .depth_bias = view->orthographic ? lit.depths.max - 2 * lit.depths.min : lit.typical_range,
    };
    grid.first_bits = depth_bits(&grid, lit.depths.min);
    float bits = (float)(depth_bits(&grid, lit.depths.max) - grid.first_bits);
    grid.slices_per_bit = (float)slices / (bits + 1);
    return grid;
}

// Notes the tiles under each light, and returns a bound on the entries that all will need.
static size_t place_lights(ClusterScratch *scratch, const ClusterGrid *grid) {
    size_t entries = 0;
    FOR_EACH (light, scratch->lights) {
        const LightReach *reach = &light->reach;
        light->columns = tiles_under(reach->across, grid->tile_size, grid->columns);
        light->rows = tiles_under(reach->upwards, grid->tile_size, grid->rows);
        Steps slices = {cluster_slice(grid, reach->depths.min),
                        cluster_slice(grid, reach->depths.max)};
        size_t lists = MIN(count_steps(slices), 2 * scratch->lights.count);
        entries += count_steps(light->columns) * count_steps(light->rows) * lists;
    }
    return entries;
}

static ClusterGrid choose_grid(ClusterScratch *scratch, const View *view) {
    LitSpace lit = find_lit_space(scratch);
    int tile_size = SMALLEST_TILE, slices = CLUSTER_SLICES - 2;
    while (tiles_in(view->width, tile_size) * tiles_in(view->height, tile_size) > MOST_TILES)
        tile_size += SMALLEST_TILE / 2;
    for (;; tile_size += tile_size / 4, slices = slices * 7 / 8) {
        ClusterGrid grid = fit_grid(view, lit, tile_size, slices);
        if (place_lights(scratch, &grid) < MOST_CLUSTER_ENTRIES ||
            (grid.columns * grid.rows == 1 && slices == 0))
            return grid;
    }
}

static void find_spans(ClusterScratch *scratch, const ClusterGrid *grid, const View *view,
                       int row) {
    ARRAY_RESIZE(scratch->beams, (size_t)grid->columns);
    for (int column = 0; column < grid->columns; column++)
        scratch->beams.items[column] = beam_through_tile(view, column, row, grid->tile_size);
    scratch->spans.count = 0;
    FOR_EACH (light, scratch->lights) {
        if (row < light->rows.first || row > light->rows.last)
            continue;
        for (int column = light->columns.first; column <= light->columns.last; column++) {
            Range depths;
            if (!light_reach_along(&light->reach, &scratch->beams.items[column], &depths))
                continue;
            int tile = column * CLUSTER_SLICES;
            ARRAY_PUSH(scratch->spans,
                       (Span){light->index, (uint32_t)(tile + cluster_slice(grid, depths.min)),
                              (uint32_t)(tile + cluster_slice(grid, depths.max))});
        }
    }
}

// Makes room for the row's lists. Clusters share one until some light enters or leaves.
static void lay_out_lists(LightClusters *clusters, uint32_t *firsts, size_t row_length) {
    ClusterScratch *scratch = clusters->scratch;
    Cluster *row = ARRAY_RESIZE(scratch->row, row_length + 1);
    memset(row, 0, scratch->row.count * sizeof *row);
    FOR_EACH (span, scratch->spans) {
        row[span->first].entering++;
        row[span->last + 1].leaving++;
    }
    uint32_t *ends = ARRAY_RESERVE(scratch->list_ends, row_length);
    uint32_t used = (uint32_t)clusters->entries.count, first = EMPTY_LIST, length = 0, lists = 0;
    for (size_t i = 0; i < row_length; i++) {
        if (row[i].entering | row[i].leaving) {
            length += row[i].entering - row[i].leaving;
            first = length ? used : EMPTY_LIST;
            ends[lists] = used;
            lists += length > 0;
            used += length;
        }
        firsts[i] = first;
        row[i].list = lists - 1;
    }
    scratch->list_ends.count = lists;
    ARRAY_RESIZE(clusters->entries, used);
}

static void fill_lists(LightClusters *clusters) {
    ClusterScratch *scratch = clusters->scratch;
    uint32_t *entries = clusters->entries.items, *ends = scratch->list_ends.items;
    const Cluster *row = scratch->row.items;
    FOR_EACH (span, scratch->spans)
        for (uint32_t list = row[span->first].list; list <= row[span->last].list; list++)
            entries[ends[list]++] = span->light;
    FOR_EACH (end, scratch->list_ends)
        entries[*end - 1] |= LAST_IN_LIST;
}

static void list_in_one_cluster(LightClusters *clusters, const View *view, uint32_t count) {
    clusters->grid =
        (ClusterGrid){.tile_size = MAX(view->width, view->height), .columns = 1, .rows = 1};
    ARRAY_RESIZE(clusters->firsts, CLUSTER_SLICES);
    FOR_EACH (first, clusters->firsts)
        *first = count ? (uint32_t)clusters->entries.count : EMPTY_LIST;
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(clusters->entries, i + 1 < count ? i : i | LAST_IN_LIST);
}

void light_clusters_build(LightClusters *clusters, const View *view, const PosedLight *lights,
                          size_t count) {
    if (!clusters->scratch)
        clusters->scratch = NEW(ClusterScratch, 1);
    ClusterScratch *scratch = clusters->scratch;
    clusters->entries.count = 0;
    ARRAY_PUSH(clusters->entries, LAST_IN_LIST);

    scratch->lights.count = 0;
    for (uint32_t i = 0; i < count && !view->reference; i++) {
        SeenLight light = {.index = i};
        if (light_reach(view, &lights[i], &light.reach))
            ARRAY_PUSH(scratch->lights, light);
    }
    if (scratch->lights.count == 0) {
        list_in_one_cluster(clusters, view, view->reference ? (uint32_t)count : 0);
        return;
    }

    const ClusterGrid grid = clusters->grid = choose_grid(scratch, view);
    size_t row_length = (size_t)grid.columns * CLUSTER_SLICES;
    ARRAY_RESIZE(clusters->firsts, row_length * (size_t)grid.rows);
    for (int row = 0; row < grid.rows; row++) {
        find_spans(scratch, &grid, view, row);
        lay_out_lists(clusters, clusters->firsts.items + (size_t)row * row_length, row_length);
        fill_lists(clusters);
    }
}

void light_clusters_free(LightClusters *clusters) {
    ClusterScratch *scratch = clusters->scratch;
    if (scratch) {
        ARRAY_FREE(scratch->lights);
        ARRAY_FREE(scratch->beams);
        ARRAY_FREE(scratch->spans);
        ARRAY_FREE(scratch->row);
        ARRAY_FREE(scratch->list_ends);
        free(scratch);
    }
    ARRAY_FREE(clusters->firsts);
    ARRAY_FREE(clusters->entries);
    *clusters = (LightClusters){0};
}
