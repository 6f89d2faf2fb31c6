#include "asset/heightmap_sources.h"

#include "asset/noise.h"
#include "base/memory.h"
#include "base/random.h"

typedef struct {
    float x, z, offset; // x * column + z * row + offset runs from -1 to 1 across the scarp
    float lift;
} Fault;

// What the threads that make a landscape's rows share.
typedef struct {
    Relief relief;
    uint64_t seed;
    const Fault *faults;
    int step; // diamond-square: the distance to the samples that are already set
    bool sets_centers;
} Landscape;

static float *row_of(Relief relief, size_t row) {
    return relief.heights + row * (size_t)relief.width;
}

// Octaves of noise, folded into ridges in the highlands. Each is damped where those before it are
// steep or low, as scree smooths slopes and sediment fills valleys.
static float4 perlin_mountains(uint64_t seed, float4 x, float4 z, int resolution) {
    Random random = {seed};
    x = x * 2.6f + random_between(&random, 0, 1), z = z * 2.6f + random_between(&random, 0, 1);
    Noise region = noise_perlin((uint32_t)random_bits(&random), x * 0.7f, z * 0.7f);
    x += 0.07f * region.along_y, z -= 0.07f * region.along_x; // bends the ridges
    float4 height = 0.7f * region.value + 0.35f, slope_x = {0}, slope_z = {0};
    float amplitude = 0.6f;
    for (int wavelength = resolution / 3; wavelength >= 2 || amplitude > 0.2f; wavelength /= 2) {
        Noise noise = noise_perlin((uint32_t)random_bits(&random), x, z);
        float4 highland = float4_min(float4_max(height * 1.6f, (float4){0}), float4_splat(1));
        float4 ridge = 0.3f - 1.4f * float4_sqrt(noise.value * noise.value + 0.0002f);
        slope_x += noise.along_x, slope_z += noise.along_y;
        float4 damping = 1 + 0.22f * (slope_x * slope_x + slope_z * slope_z);
        float4 shape = 0.35f * noise.value * (1 - highland) + ridge * highland;
        height += amplitude * shape / (amplitude > 0.2f ? float4_splat(1) : damping);
        amplitude *= 0.49f;
        // Turning each octave hides the lattice.
        float4 turned_x = 1.6f * x - 1.2f * z + 0.37f;
        z = 1.2f * x + 1.6f * z + 0.61f, x = turned_x;
    }
    return height;
}

static void make_perlin_row(void *context, size_t row, size_t worker) {
    (void)worker;
    const Landscape *land = context;
    int side = land->relief.width;
    float spacing = 1 / (float)(side - 1);
    for (int column = 0; column < side; column += 4) {
        float4 x = ((float)column + (float4){0, 1, 2, 3}) * spacing;
        float4 heights = perlin_mountains(land->seed, x, float4_splat((float)row * spacing), side);
        memcpy(row_of(land->relief, row) + column, &heights, MIN(4, side - column) * sizeof(float));
    }
}

// Beyond the edges the land is mirrored.
static float mirrored_height(Relief relief, int x, int z) {
    int last = relief.width - 1;
    return row_of(relief, (size_t)(last - abs(last - abs(z))))[last - abs(last - abs(x))];
}

// The cubic through four samples in a line, at its middle. A plain average would leave a crease
// through every earlier sample (Miller, "The definition and rendering of terrain maps", 1986).
static float interpolate_along(Relief relief, int x, int z, int step_x, int step_z) {
    float near = mirrored_height(relief, x - step_x, z - step_z) +
                 mirrored_height(relief, x + step_x, z + step_z);
    float far = mirrored_height(relief, x - 3 * step_x, z - 3 * step_z) +
                mirrored_height(relief, x + 3 * step_x, z + 3 * step_z);
    return (9 * near - far) / 16;
}

static float random_at(uint64_t seed, int x, int z) {
    return random_between(&(Random){hash_pair(seed, (uint64_t)z << 32 | (uint32_t)x)}, -1, 1);
}

static void displace_midpoints(void *context, size_t index, size_t worker) {
    (void)worker;
    const Landscape *land = context;
    int step = land->step, z = (int)index * step, side = land->relief.width;
    bool odd_row = index % 2, centers = land->sets_centers;
    if (centers && !odd_row)
        return;
    float amplitude = (centers ? 7.5f : 5.3f) * powf((float)step / (float)side, 1.2f);
    int slant = centers ? step : 0;
    for (int x = centers || !odd_row ? step : 0; x < side; x += 2 * step) {
        float height = (interpolate_along(land->relief, x, z, step, slant) +
                        interpolate_along(land->relief, x, z, -slant, step)) /
                       2;
        float ruggedness = clamp(0.6f + 0.5f * height, 0.15f, 1.2f);
        row_of(land->relief, (size_t)z)[x] =
            height + amplitude * ruggedness * random_at(land->seed, x, z);
    }
}

// Fournier, Fussell and Carpenter, 1982. It needs whole squares, so a larger grid is cropped.
static Relief diamond_square(int resolution, uint64_t seed, Workers *workers) {
    int square = 2;
    while (square * 2 <= (resolution - 1) / 3)
        square *= 2;
    int side = MAX(2, (resolution - 2) / square + 1) * square + 1;
    Landscape land = {.relief = {side, side, NEW(float, (size_t)side *side)}, .seed = seed};
    for (int z = 0; z < side; z += square)
        for (int x = 0; x < side; x += square)
            row_of(land.relief, (size_t)z)[x] = random_at(seed, x, z);
    for (land.step = square / 2; land.step >= 1; land.step /= 2)
        for (int pass = 0; pass < 2; pass++) {
            land.sets_centers = pass == 0;
            workers_run(workers, (size_t)((side - 1) / land.step) + 1, displace_midpoints, &land);
        }
    Relief cropped = {resolution, resolution, land.relief.heights};
    for (size_t z = 0; z < (size_t)resolution; z++)
        memmove(row_of(cropped, z), row_of(land.relief, z), resolution * sizeof(float));
    cropped.heights =
        memory_resize(cropped.heights, (size_t)resolution * resolution, sizeof(float));
    return cropped;
}

enum { FAULT_COUNT = 3000 };

// Along a row each fault is level, then a ramp, then level again. Noting only where the sum's
// equation changes makes the cost faults + samples, rather than faults times samples.
static void make_fault_row(void *context, size_t row, size_t worker) {
    (void)worker;
    const Landscape *land = context;
    int side = land->relief.width;
    typedef struct {
        double level, slope;
    } Line;
    Line *changes = NEW(Line, (size_t)side + 1), sum = {0};
    for (const Fault *fault = land->faults; fault < land->faults + FAULT_COUNT; fault++) {
        float at_start = fault->z * (float)row + fault->offset;
        int foot = (int)ceilf(clamp((-1 - at_start) / fault->x, 0, (float)side));
        int brow = (int)ceilf(clamp((1 - at_start) / fault->x, 0, (float)side));
        sum.level -= fault->lift;
        changes[foot].level += (double)fault->lift * (at_start + 1);
        changes[foot].slope += (double)fault->lift * fault->x;
        changes[brow].level += (double)fault->lift * (1 - at_start);
        changes[brow].slope -= (double)fault->lift * fault->x;
    }
    for (int x = 0; x < side; x++) {
        sum.level += changes[x].level, sum.slope += changes[x].slope;
        row_of(land->relief, row)[x] = (float)(sum.level + sum.slope * x);
    }
    free(changes);
}

// Lifts one side of each of many random lines (Krten, 1994). Most scarps are narrow and low, and a
// few are wide and high.
static void make_faults(Landscape *land, Workers *workers) {
    Fault *faults = NEW(Fault, FAULT_COUNT);
    Random random = {land->seed};
    float side = (float)land->relief.width;
    for (Fault *fault = faults; fault < faults + FAULT_COUNT; fault++) {
        float angle = random_between(&random, -1.57f, 1.57f), size = random_between(&random, 0, 1);
        float width = 0.002f * exp2f(6 * size * size * size);
        float x = cosf(angle) / (width * side), z = sinf(angle) / (width * side);
        float offset = random_between(&random, -0.7f, 0.7f) / width - (x + z) * side / 2;
        *fault = (Fault){x, z, offset, powf(width, 0.6f) * random_between(&random, -1, 1)};
    }
    land->faults = faults;
    workers_run(workers, (size_t)land->relief.depth, make_fault_row, land);
    free(faults);
}

Relief landscape_generate(const HeightSource *source, uint64_t seed, Workers *workers) {
    int side = source->resolution;
    if (source->type == HEIGHTS_DIAMOND_SQUARE)
        return diamond_square(side, seed, workers);
    Landscape land = {.relief = {side, side, NEW(float, (size_t)side *side)}, .seed = seed};
    if (source->type == HEIGHTS_FAULT)
        make_faults(&land, workers);
    else
        workers_run(workers, (size_t)side, make_perlin_row, &land);
    return land.relief;
}
