#include "asset/height_tree.h"

#include "asset/heightmap.h"
#include "base/memory.h"

enum { SMALLEST_CHUNK = 64, MOST_CHUNKS_A_SIDE = 32 };

typedef struct {
    const Heightmap *map;
    HeightTree tree;
    int reach; // from the samples being measured to the sides of their squares
    int steepest_step[MOST_WORKERS][2];
} Builder;

static uint8_t encode_error(int twice_the_error) {
    float error = (float)twice_the_error / 2;
    uint32_t bits;
    memcpy(&bits, &error, sizeof bits);
    int code = (int)((bits + (1U << ERROR_DROPPED_BITS) - 1) >> ERROR_DROPPED_BITS) - ERROR_ZERO;
    return (uint8_t)MAX(code, 0);
}

// The error of a split at (x, z), between the samples one step to either side.
static inline uint8_t split_error(const Heightmap *map, int x, int z, int step_x, int step_z) {
    return encode_error(abs(2 * heightmap_sample(map, x, z) -
                            heightmap_sample(map, x - step_x, z - step_z) -
                            heightmap_sample(map, x + step_x, z + step_z)));
}

static inline uint8_t inherit(const HeightTree *tree, uint8_t error, int x, int z) {
    if (x < 0 || x >= tree->stride || z < 0 || z > tree->rows * tree->chunk_size)
        return error;
    return MAX(error, tree->errors[(size_t)z * tree->stride + x]);
}

// The bulk of the work: the samples between two neighbours. Their children are the middles of the
// cells to the north-west and south-east, which the tree cuts along the wrong diagonal.
static void measure_finest_row(void *context, size_t index, size_t worker) {
    (void)worker;
    const Builder *builder = context;
    const Heightmap *map = builder->map;
    int z = (int)index, last = map->width - 1;
    const uint16_t *north = heightmap_row(map, z - 1), *row = heightmap_row(map, z);
    const uint16_t *south = heightmap_row(map, z + 1);
    uint8_t *errors = builder->tree.errors + index * builder->tree.stride;
    for (int column = 1 - z % 2; column < builder->tree.stride; column += 2) {
        int west = MIN(MAX(column - 1, 0), last), x = MIN(column, last);
        int east = MIN(column + 1, last);
        int bend = abs(2 * row[x] - (z % 2 ? north[x] + south[x] : row[west] + row[east]));
        int twist_before = abs(north[west] + row[x] - north[x] - row[west]);
        int twist_after = abs(row[x] + south[east] - row[east] - south[x]);
        errors[column] = encode_error(MAX(bend, MAX(twist_before, twist_after)));
    }
}

// The middles of the squares' sides.
static void measure_sides(void *context, size_t index, size_t worker) {
    (void)worker;
    const Builder *builder = context;
    const HeightTree *tree = &builder->tree;
    int reach = builder->reach, half = reach / 2, z = (int)index * reach;
    int step_z = index % 2 ? reach : 0, step_x = reach - step_z;
    for (int x = step_x; x < tree->stride; x += 2 * reach) {
        uint8_t error = split_error(builder->map, x, z, step_x, step_z);
        error = inherit(tree, inherit(tree, error, x - half, z - half), x + half, z - half);
        error = inherit(tree, inherit(tree, error, x - half, z + half), x + half, z + half);
        tree->errors[(size_t)z * tree->stride + x] = error;
    }
}

static void measure_centers(void *context, size_t index, size_t worker) {
    (void)worker;
    const Builder *builder = context;
    int reach = builder->reach, stride = builder->tree.stride, z = (2 * (int)index + 1) * reach;
    uint8_t *center = builder->tree.errors + (size_t)z * stride + reach;
    for (int column = 0, x = reach; x < stride; column++, x += 2 * reach, center += 2 * reach) {
        int slant = is_cut_north_west_to_south_east(column, (int)index) ? reach : -reach;
        uint8_t error = split_error(builder->map, x, z, reach, slant);
        uint8_t across = MAX(center[-reach], center[reach]);
        uint8_t along = MAX(center[-reach * stride], center[reach * stride]);
        *center = MAX(error, MAX(across, along));
    }
}

// From the errors at the middles of a chunk's squares of four cells a side.
static float roughness(const HeightTree *tree, int west, int north) {
    float squares = 0, count = 0;
    for (int z = north + 2; z < north + tree->chunk_size; z += 4)
        for (int x = west + 2; x < west + tree->chunk_size; x += 4, count++)
            squares += height_tree_error(tree, x, z) * height_tree_error(tree, x, z);
    return sqrtf(squares / larger(count, 1)) / 2;
}

static void measure_chunk(void *context, size_t index, size_t worker) {
    Builder *builder = context;
    const Heightmap *map = builder->map;
    int size = builder->tree.chunk_size, columns = builder->tree.columns;
    int west = (int)index % columns * size, north = (int)index / columns * size;
    int east = MIN(west + size, map->width - 1), south = MIN(north + size, map->depth - 1);
    int lowest = FULL_HEIGHT, highest = 0, step_x = 0, step_z = 0;
    for (int z = north; z <= south; z++) {
        const uint16_t *row = heightmap_row(map, z), *next_row = heightmap_row(map, z + 1);
        for (int x = west, before = row[west]; x <= east; before = row[x++]) {
            lowest = MIN(lowest, row[x]), highest = MAX(highest, row[x]);
            step_x = MAX(step_x, abs(row[x] - before));
            step_z = MAX(step_z, abs(row[x] - next_row[x]));
        }
    }
    builder->tree.chunks[index] =
        (ChunkSummary){(uint16_t)lowest, (uint16_t)highest, roughness(&builder->tree, west, north)};
    int *steepest = builder->steepest_step[worker];
    steepest[0] = MAX(steepest[0], step_x), steepest[1] = MAX(steepest[1], step_z);
}

static HeightTree allocate_tree(const Heightmap *map) {
    int cells = MAX(map->width, map->depth) - 1, size = 1;
    while (size < MIN(cells, SMALLEST_CHUNK) || size * MOST_CHUNKS_A_SIDE < cells)
        size *= 2;
    HeightTree tree = {.chunk_size = size,
                       .columns = (map->width - 2) / size + 1,
                       .rows = (map->depth - 2) / size + 1};
    tree.stride = tree.columns * size + 1;
    tree.chunks = NEW(ChunkSummary, (size_t)tree.columns * tree.rows);
    tree.errors = NEW(uint8_t, (size_t)tree.stride * (tree.rows * size + 1));
    return tree;
}

HeightTree height_tree_build(const Heightmap *map, Workers *workers) {
    Builder builder = {.map = map, .tree = allocate_tree(map)};
    HeightTree *tree = &builder.tree;
    for (builder.reach = 1; builder.reach < tree->chunk_size; builder.reach *= 2) {
        size_t steps = (size_t)(tree->rows * tree->chunk_size / builder.reach);
        workers_run(workers, steps + 1, builder.reach == 1 ? measure_finest_row : measure_sides,
                    &builder);
        workers_run(workers, steps / 2, measure_centers, &builder);
    }
    workers_run(workers, (size_t)tree->columns * tree->rows, measure_chunk, &builder);
    for (int worker = 0; worker < MOST_WORKERS; worker++)
        for (int axis = 0; axis < 2; axis++)
            tree->steepest_step[axis] =
                MAX(tree->steepest_step[axis], builder.steepest_step[worker][axis]);
    return *tree;
}

void height_tree_free(HeightTree *tree) {
    free(tree->chunks);
    free(tree->errors);
}
