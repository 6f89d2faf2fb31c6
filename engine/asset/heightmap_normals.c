#include "asset/heightmap_normals.h"

#include "base/simd.h"

typedef uint16_t ushort4 __attribute__((vector_size(8)));

typedef struct {
    const Heightmap *map;
    vec2s steepness;
    NormalGrid from, to;
} Baker;

static NormalGrid new_grid(int width, int depth) {
    return (NormalGrid){width, depth, NEW(PackedNormal, (size_t)width * depth)};
}

static inline float4 four_samples(const uint16_t *samples) {
    ushort4 lanes;
    memcpy(&lanes, samples, sizeof lanes);
    return __builtin_convertvector(__builtin_convertvector(lanes, int4), float4);
}

static inline void pack_normals(PackedNormal *normals, int count, float4 fall_x, float4 fall_z) {
    float4 scale = 127 / (1 + float4_abs(fall_x) + float4_abs(fall_z));
    int4 x = __builtin_convertvector(fall_x * scale + 128.5f, int4);
    int4 z = __builtin_convertvector(fall_z * scale + 128.5f, int4);
    ushort4 pairs = __builtin_convertvector(x | z << 8, ushort4);
    memcpy(normals, &pairs, count * sizeof *normals);
}

static void bake_row(void *context, size_t index, size_t worker) {
    (void)worker;
    const Baker *baker = context;
    const Heightmap *map = baker->map;
    int z = (int)index, last = map->width - 1;
    const uint16_t *north = heightmap_row(map, z - 1), *row = heightmap_row(map, z);
    const uint16_t *south = heightmap_row(map, z + 1);
    float along_z = baker->steepness.y / (float)((z > 0) + (z < map->depth - 1));
    PackedNormal *normals = baker->to.normals + index * map->width;
    for (int x = 0; x <= last;)
        if (x > 0 && x + 4 <= last) {
            float4 fall_x = four_samples(row + x - 1) - four_samples(row + x + 1);
            float4 fall_z = four_samples(north + x) - four_samples(south + x);
            pack_normals(normals + x, 4, fall_x * (baker->steepness.x / 2), fall_z * along_z);
            x += 4;
        } else {
            int west = MAX(x - 1, 0), east = MIN(x + 1, last);
            float fall_x = (float)(row[west] - row[east]) / (float)(east - west);
            pack_normals(normals + x, 1, float4_splat(fall_x * baker->steepness.x),
                         float4_splat((float)(north[x] - south[x]) * along_z));
            x++;
        }
}

NormalGrid heightmap_normals(const Heightmap *map, vec2s steepness, Workers *workers) {
    Baker baker = {.map = map, .steepness = steepness, .to = new_grid(map->width, map->depth)};
    workers_run(workers, (size_t)map->depth, bake_row, &baker);
    return baker.to;
}

static void halve_row(void *context, size_t index, size_t worker) {
    (void)worker;
    const Baker *baker = context;
    NormalGrid from = baker->from;
    const PackedNormal *north = from.normals + 2 * index * from.width;
    const PackedNormal *south = north + (from.depth > 1 ? from.width : 0);
    PackedNormal *halved = baker->to.normals + index * baker->to.width;
    int width = baker->to.width, east = from.width > 1;
    for (int x = 0; x < width; x++, north += 2, south += 2)
        halved[x] = (PackedNormal){
            (uint8_t)((north->x + north[east].x + south->x + south[east].x + 1 + x % 2) / 4),
            (uint8_t)((north->z + north[east].z + south->z + south[east].z + 1 + x % 2) / 4)};
}

NormalGrid normal_grid_halved(NormalGrid grid, Workers *workers) {
    Baker baker = {.from = grid, .to = new_grid(MAX(grid.width / 2, 1), MAX(grid.depth / 2, 1))};
    workers_run(workers, (size_t)baker.to.depth, halve_row, &baker);
    return baker.to;
}
