#include "support/picture.h"

#include "base/random.h"
#include "base/text.h"

#define UNLIT_ON_MAGENTA "'background': 'magenta', 'quality': {'antialias': 'none'}, "
#define SUN_ONLY                                                                                   \
    "'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [%g, %g, %g]}], "
#define FROM_ABOVE "'cameras': [{'position': [0, 200, 0], 'orthographic': 100}], "

static void write_heights(const char *name, int side, double (*height)(int x, int z), int west) {
    uint8_t *bytes = NEW(uint8_t, 2 * side * side);
    for (int i = 0; i < side * side; i++) {
        long sample = lround(65535 * height(west + i % side, i / side));
        bytes[2 * i] = sample & 255, bytes[2 * i + 1] = (uint8_t)(sample >> 8);
    }
    scratch_file(name, bytes, 2 * (size_t)side * side);
    free(bytes);
}

static bool is_magenta(const Picture *picture, int x, int y) {
    return glms_vec3_eqv(picture_at(picture, x, y), VEC3(255, 0, 255));
}

// Background with ground both above and below it.
static int count_holes(const Picture *picture) {
    int holes = 0;
    for (int x = 0; x < picture->width; x++)
        for (int y = 0, gap = -1; y < picture->height; y++)
            if (!is_magenta(picture, x, y))
                holes += MAX(gap, 0), gap = 0;
            else if (gap >= 0)
                gap++;
    return holes;
}

static double rough_ridge(int x, int z) {
    double noise = random_between(&(Random){hash_pair((uint64_t)x, (uint64_t)z)}, 0, 0.02f);
    return 0.8 * exp(-fabs(z - 60 - 12 * sin(x * 0.07)) / 14) +
           0.05 * (1 + sin(x * 0.3 + z * 0.2)) + noise;
}

static double rising_east_and_south(int x, int z) {
    return (x + 0.5 * z) / 6;
}

static double shallow_ramp(int x, int z) {
    return (2.0 * x + 0 * z) / 65535;
}

TEST(a_slope_is_lit_by_its_normal_however_it_is_placed) {
    write_heights("slope.r16", 5, rising_east_and_south, 0);
    // With a size of [200, 90, 200], it rises 0.3 along X and 0.15 along Z.
    const struct {
        const char *placement;
        vec3s normal;
    } cases[] = {
        {"'scale': 1", VEC3(-0.3f, 1, -0.15f)},
        {"'scale': [-1, 1, 2]", VEC3(0.3f, 1, -0.075f)},
        {"'scale': [1, 2, -1]", VEC3(-0.6f, 1, 0.3f)},
        {"'rotation': [0, 90, 0]", VEC3(-0.15f, 1, 0.3f)},
        {"'spin': [0, 180, 0]", VEC3(0.3f, 1, 0.15f)},
        {"'scale': [1, 0, 1]", VEC3(0, 1, 0)},
    };
    vec3s sun = glms_vec3_normalize(VEC3(-2, -2, -1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Picture picture = render_scene(
            (Shot){.time = 1},
            "{" SUN_ONLY FROM_ABOVE "'objects': [{'type': 'terrain', 'heightmap': 'slope.r16', "
            "'size': [200, 90, 200], 'material': {'color': 'white'}, %s}]}",
            sun.x, sun.y, sun.z, cases[i].placement);
        float light = -glms_vec3_dot(sun, glms_vec3_normalize(cases[i].normal));
        assert_color(picture_at(&picture, 20, 40), encoded(VEC3(light, light, light)), 1.5f);
    }
}

TEST(a_shallow_ramp_has_no_steps) {
    write_heights("ramp.r16", 129, shallow_ramp, 0);
    Picture picture = render_scene((Shot){0},
                                   "{" SUN_ONLY FROM_ABOVE
                                   "'objects': [{'type': 'terrain', 'heightmap': 'ramp.r16', "
                                   "'size': [128, 100, 128], 'material': {'color': 'white'}}]}",
                                   1.0, -0.01, 0.0);
    float light = 0.01f + 200 / 65535.0f;
    for (int x = 0; x < picture.width; x++)
        assert_color(picture_at(&picture, x, 32), encoded(VEC3(light, light, light)), 1);
}

TEST(a_texture_spans_the_terrain_with_north_at_the_top) {
    write_heights("slope.r16", 5, rising_east_and_south, 0);
    scratch_png("quarters.png", 2, 2, 3,
                (uint8_t[]){255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255});
    Picture picture = render_scene(
        (Shot){0},
        "{" FROM_ABOVE "'objects': [{'type': 'terrain', 'heightmap': 'slope.r16', 'material': "
        "{'shading': 'unlit', 'texture': {'file': 'quarters.png', 'filter': 'nearest'}}}]}");
    assert_color(picture_at(&picture, 0, 0), VEC3(255, 0, 0), 0);
    assert_color(picture_at(&picture, 31, 31), VEC3(255, 0, 0), 0);
    assert_color(picture_at(&picture, 32, 31), VEC3(0, 255, 0), 0);
    assert_color(picture_at(&picture, 31, 32), VEC3(0, 0, 255), 0);
    assert_color(picture_at(&picture, 63, 63), VEC3(255, 255, 255), 0);
}

TEST(transparent_terrain_is_blended_once) {
    write_heights("ridge.r16", 120, rough_ridge, 0);
    Picture picture = render_scene(
        (Shot){0}, "{" FROM_ABOVE "'objects': [{'type': 'terrain', 'heightmap': 'ridge.r16', "
                   "'material': {'shading': 'unlit', 'color': 'white', 'opacity': 0.5}}]}");
    for (int i = 0; i < 64; i++)
        assert_color(picture_at(&picture, i, i), encoded(VEC3(0.5f, 0.5f, 0.5f)), 1);
}

TEST(a_steep_ridge_has_no_cracks_from_any_distance) {
    write_heights("ridge.r16", 120, rough_ridge, 0);
    for (int distance = 10; distance < 2000; distance *= 2) {
        Picture picture = render_scene(
            (Shot){.width = 320, .height = 180},
            "{" UNLIT_ON_MAGENTA "'cameras': [{'position': [0, %d, %d], 'target': [0, 15, 0]}],"
            "'objects': [{'type': 'terrain', 'heightmap': 'ridge.r16', 'size': [400, 40, 200], "
            "'material': {'shading': 'unlit'}}]}",
            40 + distance / 2, distance);
        assert_false(is_magenta(&picture, 160, 90));
        assert_int_equal(count_holes(&picture), 0);
    }
}

TEST(terrains_side_by_side_have_no_gap_and_no_skirt_shows) {
    write_heights("west.r16", 120, rough_ridge, 0);
    write_heights("east.r16", 120, rough_ridge, 119);
    for (int i = 0; i < 6; i++) {
        Picture pictures[2];
        for (int reference = 0; reference < 2; reference++)
            pictures[reference] = render_scene(
                (Shot){.width = 320, .height = 180, .reference = reference},
                "{" UNLIT_ON_MAGENTA "'cameras': [{'position': [%d, 110, %d]}], 'objects': [{"
                "'material': {'shading': 'unlit'}, 'rotation': [0, 20, 0], 'children': ["
                "{'type': 'terrain', 'heightmap': 'west.r16', 'position': [-50, 0, 0]},"
                "{'type': 'terrain', 'heightmap': 'east.r16', 'position': [50, 0, 0]}]}]}",
                i % 2 ? 90 : -90, 40 * i - 100);
        // Two pixels in from the true outline, both pictures agree.
        for (int y = 2; y < 178; y++)
            for (int x = 2; x < 318; x++) {
                int around =
                    is_magenta(&pictures[1], x, y - 2) + is_magenta(&pictures[1], x, y + 2) +
                    is_magenta(&pictures[1], x - 2, y) + is_magenta(&pictures[1], x + 2, y);
                if (around % 4 == 0)
                    assert_int_equal(is_magenta(&pictures[0], x, y), around == 4);
            }
    }
}

// A rough landscape under a low sun, seen from `altitude` above it. `more` is further objects.
static Picture render_landscape(Shot shot, uint64_t seed, float altitude, const char *material,
                                const char *more) {
    static const char *const generators[] = {"perlin", "diamond_square", "fault"};
    Random random = {seed};
    float height = random_between(&random, 30, 90), heading = random_between(&random, 0, 7);
    float sun = random_between(&random, 0, 7), sun_height = random_between(&random, 0.4f, 1.5f);
    return render_scene(
        shot,
        "{'background': 'skyblue', 'quality': {'antialias': 'none'}, 'objects': [{'name': 'land', "
        "'type': 'terrain', 'size': [400, %g, 400], 'material': {%s}, "
        "'heightmap': {'type': '%s', 'resolution': 300, 'seed': %d}} %s],"
        "'lights': [{'type': 'directional', 'direction': [%g, %g, %g]}],"
        "'cameras': [{'on': 'land', 'position': [%g, %g, %g]}]}",
        height, material, generators[seed % 3], (int)seed, more, cosf(sun), -sun_height, sinf(sun),
        170 * cosf(heading), altitude, 170 * sinf(heading));
}

TEST(rough_landscapes_keep_their_picture) {
    size_t triangles[2] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        Shot shot = {.width = 640, .height = 360};
        float altitude = seed < 3 ? 2 : 60;
        Picture fast = render_landscape(shot, seed, altitude, "", "");
        shot.reference = true;
        Picture plain = render_landscape(shot, seed, altitude, "", "");
        assert_same_picture(&fast, &plain);
        triangles[0] += fast.counters.triangles, triangles[1] += plain.counters.triangles;
    }
    assert_true(triangles[0] < triangles[1] / 3);
}

static const char SNOW[] = "'color': '#55703a', 'layers': [{'color': 'white', 'slope': [0, 25]}]";

TEST(sharp_patterns_on_rough_ground_keep_their_picture) {
    const char *materials[] = {
        "'texture': {'type': 'checker', 'colors': ['black', 'white']}, 'uv_scale': 6", SNOW};
    for (uint64_t seed = 0; seed < 2; seed++) {
        Shot shot = {.width = 320, .height = 180, .setting = "quality.antialias=msaa"};
        Picture fast = render_landscape(shot, seed, 60, materials[seed], "");
        shot.reference = true;
        Picture plain = render_landscape(shot, seed, 60, materials[seed], "");
        assert_same_picture(&fast, &plain);
    }
}

TEST(a_terrains_own_detail_multiplies_the_scenes) {
    size_t usual = render_landscape((Shot){0}, 0, 60, SNOW, "").counters.triangles;
    Picture own = render_landscape((Shot){.setting = "objects.0.detail=4"}, 0, 60, SNOW, "");
    Picture scenes = render_landscape((Shot){.setting = "quality.detail=4"}, 0, 60, SNOW, "");
    assert_int_equal(own.counters.triangles, scenes.counters.triangles);
    assert_true(own.counters.triangles < usual / 2);
}

TEST(at_detail_0_slope_layers_match_the_reference) {
    Picture full = render_landscape((Shot){.setting = "quality.detail=0"}, 0, 60, SNOW, "");
    Picture plain = render_landscape((Shot){.reference = true}, 0, 60, SNOW, "");
    assert_true(picture_psnr(&full, &plain, 1) > 50);
}

TEST(flat_shading_shows_the_true_facets) {
    Shot shot = {.width = 160, .height = 90};
    Picture fast = render_landscape(shot, 1, 60, "'shading': 'flat'", "");
    shot.reference = true;
    Picture plain = render_landscape(shot, 1, 60, "'shading': 'flat'", "");
    assert_true(count_differing_pixels(&fast, &plain, 2) < 5);
}

// A cut-out might have holes, so it hides nothing; this one has none.
TEST(hills_hide_only_what_cannot_be_seen) {
    const char *posts = ", {'type': 'box', 'size': [1, 4, 1], 'on': 'land', "
                        "'scatter': {'count': 1500, 'area': [390, 390], 'seed': 1}}";
    size_t occluded = 0, triangles[2] = {0};
    for (uint64_t seed = 10; seed < 18; seed++) {
        Shot shot = {.width = 320, .height = 180};
        float altitude = seed % 2 ? 2 : 12;
        Picture culled = render_landscape(shot, seed, altitude, "", posts);
        Picture whole = render_landscape(shot, seed, altitude, "'cutoff': 0.5", posts);
        assert_int_equal(count_differing_pixels(&culled, &whole, 1), 0);
        occluded += culled.counters.objects_occluded;
        triangles[0] += culled.counters.triangles, triangles[1] += whole.counters.triangles;
    }
    assert_true(occluded > 2000);
    assert_true(triangles[0] < triangles[1] * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slope_is_lit_by_its_normal_however_it_is_placed),
        cmocka_unit_test(a_shallow_ramp_has_no_steps),
        cmocka_unit_test(a_texture_spans_the_terrain_with_north_at_the_top),
        cmocka_unit_test(transparent_terrain_is_blended_once),
        cmocka_unit_test(a_steep_ridge_has_no_cracks_from_any_distance),
        cmocka_unit_test(terrains_side_by_side_have_no_gap_and_no_skirt_shows),
        cmocka_unit_test(rough_landscapes_keep_their_picture),
        cmocka_unit_test(sharp_patterns_on_rough_ground_keep_their_picture),
        cmocka_unit_test(a_terrains_own_detail_multiplies_the_scenes),
        cmocka_unit_test(at_detail_0_slope_layers_match_the_reference),
        cmocka_unit_test(flat_shading_shows_the_true_facets),
        cmocka_unit_test(hills_hide_only_what_cannot_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
