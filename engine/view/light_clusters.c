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

// What one thread needs for the row of tiles in hand. Threads keep to their own cache lines.
typedef struct {
    ARRAY(Beam) beams;
    ARRAY(Span) spans;
    ARRAY(Cluster) clusters;
    ARRAY(uint32_t) list_ends;
    char apart[64];
} RowScratch;

typedef ARRAY(uint32_t) Entries;

struct ClusterScratch {
    ARRAY(SeenLight) lights;
    ARRAY(Entries) entries_by_row;
    RowScratch by_worker[MOST_WORKERS];
};

typedef struct {
    LightClusters *clusters;
    const View *view;
} RowJob;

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

static ClusterGrid choose_grid(ClusterScratch *scratch, const View *view, size_t room) {
    int most_tiles = (int)MIN(room / CLUSTER_SLICES, MOST_TILES);
    LitSpace lit = find_lit_space(scratch);
    int tile_size = SMALLEST_TILE, slices = CLUSTER_SLICES - 2;
    while (tiles_in(view->width, tile_size) * tiles_in(view->height, tile_size) > most_tiles)
        tile_size += SMALLEST_TILE / 2;
    for (;; tile_size += tile_size / 4, slices = slices * 7 / 8) {
        ClusterGrid grid = fit_grid(view, lit, tile_size, slices);
        if (place_lights(scratch, &grid) < room || (grid.columns * grid.rows == 1 && slices == 0))
            return grid;
    }
}

static void find_spans(RowScratch *scratch, const RowJob *job, int row) {
    const ClusterGrid grid = job->clusters->grid;
    Beam *beams = ARRAY_RESIZE(scratch->beams, (size_t)grid.columns);
    for (int column = 0; column < grid.columns; column++)
        beams[column] = beam_through_tile(job->view, column, row, grid.tile_size);
    scratch->spans.count = 0;
    FOR_EACH (light, job->clusters->scratch->lights) {
        if (row < light->rows.first || row > light->rows.last)
            continue;
        for (int column = light->columns.first; column <= light->columns.last; column++) {
            Range depths;
            if (!light_reach_along(&light->reach, &beams[column], &depths))
                continue;
            int tile = column * CLUSTER_SLICES;
            ARRAY_PUSH(scratch->spans,
                       (Span){light->index, (uint32_t)(tile + cluster_slice(&grid, depths.min)),
                              (uint32_t)(tile + cluster_slice(&grid, depths.max))});
        }
    }
}

// Clusters share a list until some light enters or leaves. Returns how many entries the row needs;
// `firsts` count them from 1.
static size_t lay_out_lists(RowScratch *scratch, uint32_t *firsts, size_t row_length) {
    Cluster *row = ARRAY_RESIZE(scratch->clusters, row_length + 1);
    memset(row, 0, scratch->clusters.count * sizeof *row);
    FOR_EACH (span, scratch->spans) {
        row[span->first].entering++;
        row[span->last + 1].leaving++;
    }
    uint32_t *ends = ARRAY_RESERVE(scratch->list_ends, row_length);
    uint32_t used = 0, length = 0, lists = 0;
    for (size_t i = 0; i < row_length; i++) { // with no branches, since none could be predicted
        length += row[i].entering - row[i].leaving;
        uint32_t starts_list = ((row[i].entering | row[i].leaving) > 0) & (length > 0);
        ends[lists] = used;
        lists += starts_list;
        used += starts_list * length;
        firsts[i] = (length > 0) * (used - length + 1);
        row[i].list = lists - 1;
    }
    scratch->list_ends.count = lists;
    return used;
}

static void fill_lists(RowScratch *scratch, uint32_t *entries) {
    uint32_t *ends = scratch->list_ends.items;
    const Cluster *row = scratch->clusters.items;
    FOR_EACH (span, scratch->spans) {
        const uint32_t last = row[span->last].list, light = span->light;
        for (uint32_t list = row[span->first].list; list <= last; list++)
            entries[ends[list]++] = light;
    }
    FOR_EACH (end, scratch->list_ends)
        entries[*end - 1] |= LAST_IN_LIST;
}

static size_t clusters_per_row(const ClusterGrid *grid) {
    return (size_t)grid->columns * CLUSTER_SLICES;
}

static void build_row(void *context, size_t row, size_t worker) {
    const RowJob *job = context;
    LightClusters *clusters = job->clusters;
    RowScratch *scratch = &clusters->scratch->by_worker[worker];
    Entries *entries = &clusters->scratch->entries_by_row.items[row];
    size_t length = clusters_per_row(&clusters->grid);
    find_spans(scratch, job, (int)row);
    size_t entry_count = lay_out_lists(scratch, &clusters->firsts.items[row * length], length);
    fill_lists(scratch, ARRAY_RESIZE(*entries, entry_count));
}

static void join_rows(LightClusters *clusters) {
    uint32_t *firsts = clusters->firsts.items;
    FOR_EACH (row, clusters->scratch->entries_by_row) {
        size_t start = clusters->entries.count;
        uint32_t *entries = ARRAY_RESIZE(clusters->entries, start + row->count);
        memcpy(entries + start, row->items, row->count * sizeof *entries);
        ARRAY_FREE(*row);
        for (int tile = 0; tile < clusters->grid.columns; tile++, firsts += CLUSTER_SLICES)
            for (int slice = 0; slice < CLUSTER_SLICES; slice++)
                firsts[slice] += firsts[slice] == EMPTY_LIST ? 0 : (uint32_t)start - 1;
    }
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
                          size_t count, Workers *workers) {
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

    clusters->grid = choose_grid(scratch, view, clusters->room);
    size_t rows = (size_t)clusters->grid.rows;
    ARRAY_RESIZE(clusters->firsts, clusters_per_row(&clusters->grid) * rows);
    memset(ARRAY_RESIZE(scratch->entries_by_row, rows), 0, rows * sizeof(Entries));
    workers_run(workers, rows, build_row, &(RowJob){clusters, view});
    join_rows(clusters);
}

void light_clusters_free(LightClusters *clusters) {
    ClusterScratch *scratch = clusters->scratch;
    if (scratch) {
        for (RowScratch *row = scratch->by_worker; row < scratch->by_worker + MOST_WORKERS; row++) {
            ARRAY_FREE(row->beams);
            ARRAY_FREE(row->spans);
            ARRAY_FREE(row->clusters);
            ARRAY_FREE(row->list_ends);
        }
        ARRAY_FREE(scratch->lights);
        ARRAY_FREE(scratch->entries_by_row);
        free(scratch);
    }
    ARRAY_FREE(clusters->firsts);
    ARRAY_FREE(clusters->entries);
    *clusters = (LightClusters){0};
}
