#include "support/picture.h"

#include <string.h>

// With an odd size, the middle pixel looks straight at the target.
#define SIDE 65
#define MIDDLE 32
#define SMALL .width = SIDE, .height = SIDE
#define DARK "'lights': [], 'ambient': 'black'"
#define GLASSY "{'type': 'water', 'waves': 0"
#define UNLIT(color) "'material': {'shading': 'unlit', 'color': '" color "'}"
#define FROM_ABOVE "'cameras': [{'position': [0, 5, 0]}]"
#define BED(y) "{'type': 'plane', 'size': [50, 50], 'position': [0, " y ", 0], " UNLIT("white") "}"

// In the form with sines and tangents, which the shader does not use.
static float fresnel(float degrees, float from_index, float to_index) {
    float in = glm_rad(larger(degrees, 0.01f)), out = asinf(sinf(in) * from_index / to_index);
    float across = sinf(in - out) / sinf(in + out), along = tanf(in - out) / tanf(in + out);
    return (across * across + along * along) / 2;
}

static vec3s grey(float light) {
    return encoded(VEC3(light, light, light));
}

static vec3s middle_of(Picture picture) {
    return picture_at(&picture, MIDDLE, MIDDLE);
}

static bool has_pass(const Picture *picture, const char *name) {
    for (size_t i = 0; i < picture->counters.pass_count; i++)
        if (strcmp(picture->counters.passes[i].name, name) == 0)
            return true;
    return false;
}

TEST(it_mirrors_by_fresnels_equations) {
    const char *settings[] = {NULL, "objects.0.reflection=0", "cameras.0.orthographic=2"};
    for (int i = 0; i < 3; i++)
        for (int degrees = 5 + 10 * i; degrees < 90; degrees += 30) {
            Picture picture =
                render_scene((Shot){SMALL, .setting = settings[i]},
                             "{" DARK ", 'background': 'white', 'objects': [" GLASSY "}],"
                             "'cameras': [{'position': [0, %f, %f]}]}",
                             9 * cosf(glm_rad(degrees)), 9 * sinf(glm_rad(degrees)));
            assert_color(middle_of(picture), grey(fresnel(degrees, 1, 1.333f)), 1.5f);
        }
}

// A ball at (2, 3, -10) is mirrored at (2, -3, -10): 4 down and 10 ahead of the eye.
TEST(a_reflection_falls_opposite_its_object_and_what_is_sunk_has_none) {
    Picture picture = render_scene(
        (Shot){.width = 200, .height = 200},
        "{" DARK ", 'objects': [" GLASSY ", 'clarity': 0.01},"
        "{'type': 'sphere', 'position': [2, 3, -10], 'radius': 0.6, " UNLIT(
            "white") "},"
                     "{'type': 'box', 'size': [9, 1, 1], 'position': [0, -0.7, -2], " UNLIT(
                         "white") "}],"
                                  "'cameras': [{'position': [0, 1, 0], 'target': [0, 1, -1], "
                                  "'fov': 90}]}");
    vec3s sum = {0};
    for (int y = 101; y < 200; y++)
        for (int x = 0; x < 200; x++)
            if (picture_at(&picture, x, y).r > 60)
                sum = glms_vec3_add(sum, VEC3(x + 0.5f, y + 0.5f, 1));
    assert_near(sum.x / sum.z, 120, 0.5);
    assert_near(sum.y / sum.z, 140, 1.5);
    float degrees = glm_deg(atan2f(hypotf(2, 10), 4));
    assert_color(picture_at(&picture, 120, 139), grey(fresnel(degrees, 1, 1.333f)), 3);
}

TEST(the_bed_fades_into_the_waters_colour) {
    for (int depth = 1; depth < 9; depth *= 3) {
        Picture picture =
            render_scene((Shot){SMALL},
                         "{'lights': [], 'ambient': 'white', " FROM_ABOVE ", 'objects': [" GLASSY
                         ", 'color': 'blue', 'clarity': 3}, " BED("-%d") "]}",
                         depth);
        float entering = 1 - fresnel(0, 1, 1.333f), kept = entering * expf(-3 * depth / 3.0f);
        assert_color(middle_of(picture), encoded(VEC3(kept, kept, entering)), 1.5f);
    }
}

TEST(it_has_no_edge_at_the_shore) {
    Picture picture = render_scene(
        (Shot){SMALL}, "{" DARK ", 'objects': [" GLASSY
                       "}, " BED("-0.001") "],"
                                           "'cameras': [{'position': [0, 1, 9], 'fov': 2}]}");
    assert_color(middle_of(picture), grey(1), 1);
}

// One sheet of red glass slopes through the surface, over a white bed 4 m down.
TEST(glass_is_dimmed_only_by_the_water_over_it) {
    for (int y = -1; y <= 1; y += 2) {
        Picture picture = render_scene(
            (Shot){SMALL},
            "{" DARK ", " FROM_ABOVE ", 'objects': [" GLASSY
            ", 'color': 'white', 'clarity': 4}," BED(
                "-4") ", {'type': 'plane', 'size': [9, 9], 'position': [0, %d, 0], 'rotation': [0, "
                      "0, 30],"
                      "'material': {'shading': 'unlit', 'color': 'red', 'opacity': 0.5}}]}",
            y);
        float mirrored = fresnel(0, 1, 1.333f), bed = 0.5f * (1 - mirrored) * expf(-1);
        float glass = y < 0 ? 0.5f * (1 - mirrored) * expf(-0.25f) : 0.5f;
        assert_color(middle_of(picture), encoded(VEC3(bed + glass, bed, bed)), 1.5f);
    }
}

TEST(particles_under_the_surface_show_through_it) {
    Picture picture = render_scene(
        (Shot){SMALL},
        "{" DARK ", " FROM_ABOVE ", 'objects': [" GLASSY ", 'color': 'white'},"
        "{'type': 'particles', 'position': [0, -4, 0], 'start': -9, 'rate': 40, 'size': 4,"
        "'velocity': [0, 0, 0], 'spread': 0, 'gravity': 0, 'blend': 'alpha', 'color': 'white'}]}");
    assert_color(middle_of(picture), grey((1 - fresnel(0, 1, 1.333f)) * expf(-1)), 2);
}

TEST(from_below_the_sky_shows_only_through_snells_window) {
    for (int degrees = 40; degrees <= 60; degrees += 20) {
        Picture picture = render_scene((Shot){SMALL},
                                       "{" DARK ", 'background': 'white', 'objects': [" GLASSY
                                       ", 'color': 'white'}],"
                                       "'cameras': [{'position': [0, %f, %f]}]}",
                                       -2 * cosf(glm_rad(degrees)), 2 * sinf(glm_rad(degrees)));
        float through = degrees < 48.6f ? 1 - fresnel(degrees, 1.333f, 1) : 0;
        assert_color(middle_of(picture), grey(through * expf(-2 / 4.0f)), 1.5f);
    }
}

// Four pools, the second of them narrow, are seen at 60 degrees, under a red ceiling.
TEST(three_levels_mirror_the_scene_and_the_rest_the_sky) {
    Picture picture =
        render_scene((Shot){.width = 100, .height = 20},
                     "{" DARK ", 'background': 'lime', 'objects': [" GLASSY
                     ", 'size': [1.9, 30], 'position': [-4, 0, 0]}, " GLASSY
                     ", 'size': [1, 30], 'position': [-2, 0.1, 0]}," GLASSY
                     ", 'size': [1.9, 30], 'position': [0, 0.2, 0]}, " GLASSY
                     ", 'size': [1.9, 30], 'position': [2, 0.3, 0]},"
                     "{'type': 'box', 'size': [99, 1, 99], 'position': [0, 9, 0], " UNLIT(
                         "red") "}],"
                                "'cameras': [{'position': [0, 5, 8.66], 'orthographic': 2}]}");
    float share = fresnel(60, 1, 1.333f);
    for (int pool = 0; pool < 4; pool++)
        assert_color(picture_at(&picture, 10 + 20 * pool, 10),
                     encoded(pool == 1 ? VEC3(0, share, 0) : VEC3(share, 0, 0)), 1.5f);
}

TEST(fog_covers_the_whole_path_of_a_reflection) {
    Picture picture = render_scene(
        (Shot){SMALL},
        "{" DARK ", 'fog': {'type': 'exp', 'density': 0.05, 'color': 'black'}, 'objects': [" GLASSY
        ", 'clarity': 0.01},"
        "{'type': 'box', 'size': [9, 9, 2], 'position': [0, 0, -11], " UNLIT(
            "white") "}],"
                     "'cameras': [{'position': [0, 1, 10]}]}");
    float share = fresnel(glm_deg(atanf(10)), 1, 1.333f);
    assert_color(middle_of(picture), grey(share * expf(-0.05f * hypotf(20, 2))), 2);
}

static Picture sunlit(const char *setting) {
    return render_scene(
        (Shot){SMALL, .setting = setting},
        "{'ambient': 'black', 'lights': [{'type': 'directional', 'direction': [0, -1, 2]}],"
        "'objects': [" GLASSY
        ", 'color': 'black'}, {'name': 'wall', 'type': 'box', 'size': [9, 20, 1],"
        "'position': [0, 0, -9], " UNLIT("black") "}], 'cameras': [{'position': [0, 2, 4]}]}");
}

TEST(the_sun_glints_unless_something_hides_it) {
    Picture open = sunlit("objects.wall.enabled=false");
    assert_color(middle_of(open), grey(1), 0.5f);
    assert_true(picture_at(&open, 2, MIDDLE).r < 20);
    assert_color(middle_of(sunlit(NULL)), grey(0), 0);
}

static Picture lake(Shot shot, double x) {
    return render_scene(
        shot,
        "{'sky': {'type': 'gradient'}, 'objects': [{'name': 'lake', 'type': 'water', 'waves': 0.6,"
        "'size': [9000, 9000], 'position': [%f, 0, 0]}],"
        "'cameras': [{'position': [%f, 2, 9], 'target': [%f, 0, 0]}]}",
        x, x, x);
}

TEST(waves_move_smoothly_after_a_week_and_far_from_the_origin) {
    const double week = 7 * 24 * 3600, far = 1e7;
    Picture now = lake((Shot){.time = week}, far), soon = lake((Shot){.time = week + 0.01}, far);
    Picture later = lake((Shot){.time = week + 1}, far);
    assert_true(count_differing_pixels(&now, &soon, 0) > 100);
    assert_int_equal(count_differing_pixels(&now, &soon, 8), 0);
    assert_true(count_differing_pixels(&now, &later, 8) > 100);
}

TEST(far_waves_do_not_alias) {
    Picture now = lake((Shot){.width = 64, .height = 256}, 0);
    Picture next = lake((Shot){.width = 64, .height = 256, .time = 1 / 30.0}, 0);
    const int horizon = 79; // 128 - 128 * (2 / 9) / tan 30
    for (int y = horizon; y < horizon + 12; y++)
        for (int x = 0; x < 64; x++)
            assert_color(picture_at(&now, x, y), picture_at(&next, x, y), 3);
}

static Picture valley(Shot shot, int x, int y) {
    return render_scene(
        shot,
        "{'sky': {'type': 'gradient'}, 'objects': [{'name': 'land', 'type': 'terrain',"
        "'heightmap': {'type': 'perlin', 'resolution': 65, 'seed': 3}, 'size': [100, 20, 100]},"
        "{'name': 'lake', 'type': 'water', 'position': [0, 9, 0]},"
        "{'type': 'box', 'size': [2, 5, 2], 'on': 'land', 'scatter': {'count': 80, 'area': [90, "
        "90]}},"
        "{'type': 'fireworks', 'start': -2.5, 'position': [0, 9, 0], 'height': 9}],"
        "'cameras': [{'position': [%d, %d, 40], 'target': [0, 9, 0]}]}",
        x, y);
}

TEST(culling_in_the_mirror_leaves_the_picture_alone) {
    for (int i = 0; i < 3; i++) {
        Picture fast = valley((Shot){.width = 320, .height = 180}, 30 * i - 30, 16 + 5 * i);
        Picture plain =
            valley((Shot){.width = 320, .height = 180, .reference = true}, 30 * i - 30, 16 + 5 * i);
        assert_true(has_pass(&fast, "mirrors"));
        assert_same_picture(&fast, &plain);
    }
}

TEST(water_that_is_hidden_or_behind_costs_nothing) {
    const char *settings[] = {"objects.0.position=[0,-30,0]", "objects.0.position=[0,9,200]"};
    for (int i = 0; i < 2; i++) {
        Picture picture = render_scene((Shot){.setting = settings[i]},
                                       "{'objects': [" GLASSY
                                       ", 'size': [9, 9]}, {'type': 'box', 'size': [90, 1, 90]},"
                                       "{'type': 'box', 'repeat': {'count': [50, 1, 1]}}], "
                                       "'cameras': [{'position': [0, 9, 1]}]}");
        assert_false(has_pass(&picture, "mirrors") || has_pass(&picture, "water"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_mirrors_by_fresnels_equations),
        cmocka_unit_test(a_reflection_falls_opposite_its_object_and_what_is_sunk_has_none),
        cmocka_unit_test(the_bed_fades_into_the_waters_colour),
        cmocka_unit_test(it_has_no_edge_at_the_shore),
        cmocka_unit_test(glass_is_dimmed_only_by_the_water_over_it),
        cmocka_unit_test(particles_under_the_surface_show_through_it),
        cmocka_unit_test(from_below_the_sky_shows_only_through_snells_window),
        cmocka_unit_test(three_levels_mirror_the_scene_and_the_rest_the_sky),
        cmocka_unit_test(fog_covers_the_whole_path_of_a_reflection),
        cmocka_unit_test(the_sun_glints_unless_something_hides_it),
        cmocka_unit_test(waves_move_smoothly_after_a_week_and_far_from_the_origin),
        cmocka_unit_test(far_waves_do_not_alias),
        cmocka_unit_test(culling_in_the_mirror_leaves_the_picture_alone),
        cmocka_unit_test(water_that_is_hidden_or_behind_costs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
