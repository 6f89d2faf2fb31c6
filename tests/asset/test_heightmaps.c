#include "support/check.h"

#include "asset/heightmap_normals.h"
#include "asset/heightmap_sources.h"
#include "asset/noise.h"
#include "base/random.h"

static Loader loader;

static int start(void **state) {
    (void)state;
    loader = (Loader){assets_create(), workers_create(), .diagnostics = diagnostics_create()};
    return 0;
}

static int finish(void **state) {
    (void)state;
    assets_destroy(loader.assets);
    workers_destroy(loader.workers);
    diagnostics_destroy(loader.diagnostics);
    return 0;
}

static const Heightmap *load(const char *path, int smooth) {
    return heightmap_load(&loader, &(HeightSource){.file.path = path, .smooth = smooth}, 0);
}

static const Heightmap *generate(HeightSourceType type, int resolution, uint64_t seed) {
    return heightmap_load(&loader, &(HeightSource){.type = type, .resolution = resolution}, seed);
}

static const char *tile_file(const char *name, int side, int (*metres)(int x, int z)) {
    uint8_t *bytes = NEW(uint8_t, 2 * side * side);
    for (int i = 0; i < side * side; i++) {
        uint16_t bits = (uint16_t)metres(i % side, i / side);
        bytes[2 * i] = bits >> 8, bytes[2 * i + 1] = bits & 255;
    }
    const char *path = scratch_file(name, bytes, 2 * (size_t)side * side);
    free(bytes);
    return path;
}

TEST(an_image_is_data_with_north_at_the_top) {
    const Heightmap *map =
        load(scratch_png("steps.png", 3, 2, 1, (uint8_t[]){0, 51, 255, 128, 128, 128}), 0);
    assert_near(heightmap_height(map, -0.5, -0.5), 0, 0);
    assert_near(heightmap_height(map, 0, -0.5), 0.2, 1e-6);
    assert_near(heightmap_height(map, 0.5, -0.5), 1, 0);
    assert_near(heightmap_height(map, 9, 9), 128 / 255.0, 1e-6);
    assert_near(map->natural_size.y, 10, 0);
}

TEST(a_cell_is_cut_from_north_west_to_south_east) {
    const Heightmap *map = load(scratch_png("corner.png", 2, 2, 1, (uint8_t[]){0, 255, 0, 0}), 0);
    assert_near(heightmap_height(map, 0, 0), 0, 0);
    assert_near(heightmap_height(map, 0.25, -0.25), 0.5, 1e-6);
    assert_near(heightmap_gradient(map, 0.25, -0.25).x, 1, 1e-6);
    assert_near(heightmap_gradient(map, 0.25, -0.25).y, -1, 1e-6);
    assert_near(heightmap_gradient(map, -0.25, 0.25).x, 0, 0);
}

TEST(raw_files_are_little_endian) {
    const Heightmap *map =
        load(scratch_file("four.R16", (uint8_t[]){1, 0, 0, 1, 2, 3, 255, 255}, 8), 0);
    assert_memory_equal(map->samples, ((uint16_t[]){1, 256, 770, 65535}), 8);
}

static int hillside(int x, int z) {
    return -200 + 10 * x + 5 * z;
}

static int hillside_with_voids(int x, int z) {
    bool is_void = hypot(x - 50, z - 40) < 30 || (x == 3 && z == 90) || (x == 100 && z == 50);
    return is_void ? INT16_MIN : hillside(x, z);
}

TEST(voids_continue_the_land_around_them) {
    const Heightmap *map = load(tile_file("N42E001.hgt", 101, hillside_with_voids), 0);
    assert_near(map->natural_size.y, 1500, 0);
    for (int z = 0; z < 101; z++)
        for (int x = 0; x < 101; x++)
            assert_near(heightmap_sample(map, x, z) * 1500.0 / FULL_HEIGHT - 200, hillside(x, z),
                        8);
}

TEST(a_tile_is_as_large_as_a_degree_at_its_latitude) {
    vec3s south = load(tile_file("s61w070.SRTMGL3.HGT", 3, hillside), 0)->natural_size;
    assert_near(south.x, 54955, 20); // at 60.5 degrees
    assert_near(south.z, 111421, 20);
    assert_nothing_reported(loader.diagnostics);
    assert_near(load(tile_file("alps.hgt", 3, hillside), 0)->natural_size.x, 111319, 20);
    assert_reported(loader.diagnostics, "no latitude in its name");
}

static int all_void(int x, int z) {
    return INT16_MIN + 0 * (x + z);
}

TEST(unusable_files_are_refused_by_name) {
    assert_null(load(scratch_file("oblong.r16", (uint8_t[12]){0}, 12), 0));
    assert_reported(loader.diagnostics, "oblong.r16\" has 12 bytes, which is not a square");
    assert_null(load(scratch_file("shallow.raw", (uint8_t[16]){0}, 16), 0));
    assert_reported(loader.diagnostics, "may be 8-bit");
    assert_null(load(scratch_text("empty.hgt", ""), 0));
    assert_null(load(scratch_png("line.png", 3, 1, 1, (uint8_t[3]){0}), 0));
    assert_reported(loader.diagnostics, "is 3 by 1 samples");
    assert_null(load(tile_file("N00E000.hgt", 4, all_void), 0));
    assert_reported(loader.diagnostics, "is a void");
}

TEST(smoothing_spreads_a_spike_and_keeps_a_ramp) {
    uint8_t spike[25] = {[12] = 160}, ramp[25];
    for (int i = 0; i < 25; i++)
        ramp[i] = (uint8_t)(10 * (i % 5) + 20 * (i / 5));
    const Heightmap *map = load(scratch_png("spike.png", 5, 5, 1, spike), 1);
    assert_int_equal(heightmap_sample(map, 2, 2), 40 * 257);
    assert_int_equal(heightmap_sample(map, 1, 2), 20 * 257);
    assert_int_equal(heightmap_sample(map, 3, 3), 10 * 257);
    map = load(scratch_png("ramp.png", 5, 5, 1, ramp), 3);
    for (int i = 0; i < 25; i++)
        assert_int_equal(map->samples[i], ramp[i] * 257);
}

TEST(generators_fill_the_height_without_cliffs_at_any_size) {
    for (HeightSourceType type = HEIGHTS_PERLIN; type <= HEIGHTS_FAULT; type++) {
        for (int side = 2; side < 200; side += side / 2) {
            const Heightmap *map = generate(type, side, (uint64_t)side);
            int lowest = FULL_HEIGHT, highest = 0;
            for (int i = 0; i < side * side; i++)
                lowest = MIN(lowest, map->samples[i]), highest = MAX(highest, map->samples[i]);
            assert_int_equal(lowest, 0);
            assert_int_equal(highest, FULL_HEIGHT);
            assert_true(map->tree.steepest_step[0] < FULL_HEIGHT * 20 / side);
            assert_true(map->tree.steepest_step[1] < FULL_HEIGHT * 20 / side);
        }
        assert_ptr_equal(generate(type, 33, 1), generate(type, 33, 1));
        assert_memory_not_equal(generate(type, 33, 1)->samples, generate(type, 33, 2)->samples, 66);
    }
}

TEST(threads_do_not_change_a_landscape) {
    Loader alone = {assets_create(), NULL, .diagnostics = loader.diagnostics};
    for (HeightSourceType type = HEIGHTS_PERLIN; type <= HEIGHTS_FAULT; type++)
        assert_memory_equal(
            generate(type, 150, 7)->samples,
            heightmap_load(&alone, &(HeightSource){.type = type, .resolution = 150}, 7)->samples,
            sizeof(uint16_t) * 150 * 150);
    assets_destroy(alone.assets);
}

TEST(rain_cuts_valleys_into_an_even_slope_and_adds_nothing) {
    enum { SIDE = 100 };
    Relief slope = {SIDE, SIDE, NEW(float, SIDE *SIDE)};
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            *relief_at(slope, x, z) = (float)z;
    relief_erode(slope, NULL);
    Range across = {INFINITY, -INFINITY};
    for (int x = 0; x < SIDE; x++) {
        float height = *relief_at(slope, x, 50);
        across = (Range){smaller(across.min, height), larger(across.max, height)};
    }
    assert_true(across.min > 0 && across.max <= 50 && across.max - across.min > 1);
    free(slope.heights);
}

TEST(normals_are_central_differences) {
    const Heightmap *map = generate(HEIGHTS_DIAMOND_SQUARE, 23, 1);
    NormalGrid grid = heightmap_normals(map, VEC2(1e-4f, 3e-4f), NULL);
    for (int z = 0; z < 23; z++)
        for (int x = 0; x < 23; x++) {
            double fall_x = (heightmap_sample(map, x - 1, z) - heightmap_sample(map, x + 1, z)) *
                            (x % 22 ? 0.5e-4 : 1e-4);
            double fall_z = (heightmap_sample(map, x, z - 1) - heightmap_sample(map, x, z + 1)) *
                            (z % 22 ? 1.5e-4 : 3e-4);
            double scale = 127 / (1 + fabs(fall_x) + fabs(fall_z));
            assert_near(grid.normals[z * 23 + x].x, 128 + fall_x * scale, 0.501);
            assert_near(grid.normals[z * 23 + x].z, 128 + fall_z * scale, 0.501);
        }
    free(grid.normals);
}

TEST(noise_is_bounded_and_its_derivatives_are_true) {
    Random random = {1};
    const float step = 1 / 256.0f;
    for (uint32_t seed = 0; seed < 2000; seed++) {
        float x = random_between(&random, -4, 4), y = random_between(&random, -4, 4);
        Noise near =
            noise_perlin(seed, x + (float4){-step, step, 0, 0}, y + (float4){0, 0, -step, step});
        Noise here = noise_perlin(seed, float4_splat(x), float4_splat(y));
        assert_near(here.value[0], 0, 1);
        assert_near(here.along_x[0], (near.value[1] - near.value[0]) / (2 * step), 0.002);
        assert_near(here.along_y[0], (near.value[3] - near.value[2]) / (2 * step), 0.002);
    }
}

#define WITH_LOADER(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_LOADER(an_image_is_data_with_north_at_the_top),
        WITH_LOADER(a_cell_is_cut_from_north_west_to_south_east),
        WITH_LOADER(raw_files_are_little_endian),
        WITH_LOADER(voids_continue_the_land_around_them),
        WITH_LOADER(a_tile_is_as_large_as_a_degree_at_its_latitude),
        WITH_LOADER(unusable_files_are_refused_by_name),
        WITH_LOADER(smoothing_spreads_a_spike_and_keeps_a_ramp),
        WITH_LOADER(generators_fill_the_height_without_cliffs_at_any_size),
        WITH_LOADER(threads_do_not_change_a_landscape),
        cmocka_unit_test(rain_cuts_valleys_into_an_even_slope_and_adds_nothing),
        WITH_LOADER(normals_are_central_differences),
        cmocka_unit_test(noise_is_bounded_and_its_derivatives_are_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
