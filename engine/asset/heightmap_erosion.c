// Rain runs downhill and cuts deeper where more of it gathers (the stream power law, solved as by
// Braun and Willett, 2013). Working from a coarse copy upwards gives wide valleys with branching
// gullies in a few passes.
#include "asset/heightmap_sources.h"

#include "base/random.h"

enum { COARSEST_SIDE = 24, FINEST_SIDE = 600, PASSES = 4 };

static const float ERODIBILITY = 0.26f;
// Finer copies than this are cut less and less, so that gullies are gentler than valleys.
static const float DEEPEST_CUT_SIDE = 130;

typedef struct {
    uint32_t outlet; // the sample that it drains to; itself in a pit
    uint32_t inlets; // those that drain to it and are not counted yet
    float catchment; // in samples
} Drain;

typedef struct {
    Relief relief;
    Drain *drains;
    uint64_t seed;
} Rainfall;

// A little chance in the choice keeps streams from following the grid.
static void find_outlets(void *context, size_t z, size_t worker) {
    (void)worker;
    const Rainfall *rain = context;
    int width = rain->relief.width;
    int north = z > 0 ? -width : 0, south = (int)z < rain->relief.depth - 1 ? width : 0;
    Random random = {hash_pair(rain->seed, z)};
    for (int x = 0, here = (int)z * width; x < width; x++, here++) {
        int outlet = here;
        int west = x > 0 ? -1 : 0, east = x < width - 1 ? 1 : 0;
        const int steps[8] = {west,         east,         north,        south,
                              north + west, north + east, south + west, south + east};
        uint64_t chances = random_bits(&random);
        float steepest = 0;
        for (int i = 0; i < 8; i++, chances >>= 8) {
            float fall = rain->relief.heights[here] - rain->relief.heights[here + steps[i]];
            fall *= (i < 4 ? 1 : 0.71f) * (float)(400 + (chances & 255));
            outlet = fall > steepest ? here + steps[i] : outlet;
            steepest = larger(fall, steepest);
        }
        rain->drains[here] = (Drain){.outlet = (uint32_t)outlet, .catchment = 1};
    }
}

// Lists the samples so that each comes after all that drain into it, leaving out pits.
static size_t gather_rain(Drain *drains, size_t count, uint32_t *order) {
    for (size_t i = 0; i < count; i++)
        drains[drains[i].outlet].inlets++;
    size_t listed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (drains[i].inlets == 0)
            order[listed++] = i;
    for (size_t i = 0; i < listed; i++) {
        const Drain *drain = &drains[order[i]];
        drains[drain->outlet].catchment += drain->catchment;
        if (--drains[drain->outlet].inlets == 0)
            order[listed++] = drain->outlet;
    }
    return listed;
}

static void cut_streams(Relief relief, float erodibility, Workers *workers) {
    size_t count = (size_t)relief.width * relief.depth;
    Rainfall rain = {.relief = relief, .drains = NEW(Drain, count)};
    uint32_t *order = NEW(uint32_t, count);
    for (; rain.seed < PASSES; rain.seed++) {
        workers_run(workers, (size_t)relief.depth, find_outlets, &rain);
        for (size_t i = gather_rain(rain.drains, count, order); i-- > 0;) {
            const Drain *drain = &rain.drains[order[i]];
            float power = erodibility * (sqrtf(sqrtf(drain->catchment)) - 1);
            float *height = &relief.heights[order[i]];
            *height = (*height + power * relief.heights[drain->outlet]) / (1 + power);
        }
    }
    free(order);
    free(rain.drains);
}

typedef struct {
    Relief relief, change; // `change` has half the resolution
} Refinement;

// A cubic B-spline, which spreads a stream one sample wide into a rounded valley.
static void add_change(void *context, size_t row, size_t worker) {
    (void)worker;
    static const float weights[4] = {27 / 384.0f, 235 / 384.0f, 121 / 384.0f, 1 / 384.0f};
    const Refinement *refinement = context;
    Relief change = refinement->change, blended = {change.width, 1, NEW(float, change.width)};
    int z = (int)row;
    for (int i = 0; i < 4; i++) {
        const float *source = relief_at(change, 0, z / 2 + (z % 2 ? i - 1 : 1 - i));
        for (int x = 0; x < change.width; x++)
            blended.heights[x] += weights[i] * source[x];
    }
    float *heights = relief_at(refinement->relief, 0, z);
    for (int x = 0; x < refinement->relief.width; x++)
        for (int i = 0; i < 4; i++)
            heights[x] += weights[i] * *relief_at(blended, x / 2 + (x % 2 ? i - 1 : 1 - i), 0);
    free(blended.heights);
}

static void erode(Relief relief, float erodibility, Workers *workers) {
    if (relief.width >= 2 * COARSEST_SIDE) {
        Relief half = relief_halved(relief);
        size_t count = (size_t)half.width * half.depth;
        float *before = memory_copy(half.heights, count * sizeof(float));
        erode(half, ERODIBILITY * smaller(DEEPEST_CUT_SIDE / (float)half.width, 1), workers);
        for (size_t i = 0; i < count; i++)
            half.heights[i] -= before[i];
        workers_run(workers, (size_t)relief.depth, add_change, &(Refinement){relief, half});
        free(before);
        free(half.heights);
    }
    if (relief.width <= FINEST_SIDE && erodibility > 0)
        cut_streams(relief, erodibility, workers);
}

void relief_erode(Relief relief, Workers *workers) {
    erode(relief, 0, workers); // streams in the map's own samples would look like scratches
}
