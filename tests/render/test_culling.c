// The shortcuts against the plain picture, on seeded random scenes.
#include "support/picture.h"

#include "base/random.h"
#include "base/text.h"

static const char *pick(Random *random, const char *const *choices, size_t count) {
    return choices[random_bits(random) % count];
}

static void append_vector(Text *text, Random *random, const char *key, float low, float high) {
    float x = random_between(random, low, high), y = random_between(random, low, high);
    text_append(text, "'%s': [%.3f, %.3f, %.3f], ", key, x, y, random_between(random, low, high));
}

static void append_motion(Text *text, Random *random) {
    switch (random_bits(random) % 10) {
    case 0:
        append_vector(text, random, "spin", -90, 90);
        break;
    case 1:
        text_append(text, "'during': [0, 1], 'every': 2, ");
        break;
    case 2:
        text_append(text, "'look_at': '$camera', ");
        break;
    default:
        break;
    }
}

// One in a dozen is large enough to hide others. Some are mirrored, and some sheared by a parent.
static void append_object(Text *text, Random *random, float spread, bool may_nest) {
    static const char *const types[] = {"box",      "box",   "box",     "sphere",
                                        "cylinder", "cone",  "capsule", "torus",
                                        "disk",     "plane", "pyramid", "tetrahedron"};
    static const char *const finishes[] = {
        "", "", "", "'specular': '#666', ", "'two_sided': true, ", "'opacity': 0.6, "};
    text_append(text, "{'type': '%s', ", pick(random, types, COUNT_OF(types)));
    append_vector(text, random, "position", -spread, spread);
    append_vector(text, random, "rotation", -180, 180);
    float size = may_nest && random_bits(random) % 12 == 0 ? 10 : 1;
    if (random_bits(random) % 4 == 0)
        append_vector(text, random, "scale", -1.5f * size, 1.5f * size);
    else
        append_vector(text, random, "scale", 0.3f * size, 1.5f * size);
    append_motion(text, random);
    text_append(text, "'material': {%s", pick(random, finishes, COUNT_OF(finishes)));
    append_vector(text, random, "color", 0.3f, 0.9f);
    text_append(text, "}, 'children': [");
    if (may_nest && size == 1 && random_bits(random) % 4 == 0)
        append_object(text, random, 3, false);
    text_append(text, "]}, ");
}

static Text random_scene(uint64_t seed, int object_count, float spread) {
    Random random = {seed};
    Text text = {0};
    text_append(&text,
                "{'background': [0.5, 0.6, 0.7], 'quality': {'antialias': '%s'}, 'objects': [",
                seed % 2 ? "none" : "msaa");
    for (int i = 0; i < object_count; i++)
        append_object(&text, &random, spread, true);
    text_append(&text, "], %s'cameras': [{", seed % 4 ? "" : "'sky': {'type': 'gradient'}, ");
    append_vector(&text, &random, "position", -spread, spread);
    append_vector(&text, &random, "target", -spread / 2, spread / 2);
    if (seed % 5 == 0)
        text_append(&text, "'orthographic': %g, ", spread);
    text_append(&text, "'fov': %.0f, %s}]}", random_between(&random, 30, 100),
                seed % 3 ? "" : "'near': 2, 'far': 45");
    return text;
}

TEST(culling_and_occlusion_never_change_a_pixel) {
    size_t occluded = 0, drawn = 0, all = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Text scene = random_scene(seed, 300, 22);
        Shot shot = {.time = 0.37 * (double)seed,
                     .width = 300 + 7 * (int)seed,
                     .height = 200,
                     .setting = "quality.detail=0"};
        Picture fast = render_scene(shot, "%s", scene.items);
        shot.reference = true;
        Picture plain = render_scene(shot, "%s", scene.items);
        size_t differing = count_differing_pixels(&fast, &plain, 0);
        if (differing > 0)
            fail_msg("seed %d: %zu pixels differ", (int)seed, differing);
        occluded += fast.counters.objects_occluded;
        drawn += fast.counters.objects_drawn;
        all += plain.counters.objects_drawn;
        ARRAY_FREE(scene);
    }
    assert_true(occluded > 200);
    assert_true(drawn < all / 2);
}

TEST(the_sky_shows_where_the_far_plane_cuts_off_the_ground) {
    for (int reference = 0; reference < 2; reference++) {
        Picture picture = render_scene(
            (Shot){.width = 320, .height = 320, .reference = reference},
            "{'background': 'red', 'sky': {'type': 'gradient', 'horizon': 'blue', 'ground': "
            "'blue'},"
            " 'objects': [{'type': 'box', 'size': [900, 1, 900], 'position': [0, -5, 0],"
            "              'material': {'shading': 'unlit', 'color': 'lime'}}],"
            " 'cameras': [{'position': [0, 0, 0], 'target': [0, -5, -10], 'fov': 40, 'far': 12}]}");
        assert_color(picture_at(&picture, 160, 20), VEC3(0, 0, 255), 1);
        assert_color(picture_at(&picture, 160, 300), VEC3(0, 255, 0), 1);
    }
}

// The sky is left out behind occluders, whose triangles may be coarser than those that are drawn.
TEST(the_sky_reaches_the_edge_of_a_simplified_occluder) {
    for (uint64_t seed = 150; seed < 180; seed++) {
        Random random = {seed};
        Text placing = {0};
        append_vector(&placing, &random, "rotation", -180, 180);
        append_vector(&placing, &random, "position", -0.3f, 0.3f);
        append_vector(&placing, &random, "scale", 1, 3);
        Picture picture = render_scene(
            (Shot){.width = 256, .height = 144},
            "{'background': 'red', 'quality': {'detail': 8}, 'lights': [], 'sky': {'type': "
            "'gradient', 'zenith': 'blue', 'horizon': 'red'}, 'objects': [{'rotation': [90, 0, 0], "
            "'cameras': [{'position': [0, 0, 3], 'fov': 20}], 'children': [{'type': 'torus', %s"
            "'material': {'color': 'black', 'shading': 'flat'}}]}]}",
            placing.items);
        ARRAY_FREE(placing);
        for (int i = 0; i < picture.width * picture.height; i++)
            assert_in_range(picture.pixels[4 * i], 0, 60);
    }
}

TEST(detail_levels_stay_inside_the_picture_gate) {
    for (uint64_t seed = 101; seed <= 108; seed++) {
        Text scene = random_scene(seed, 500, 45);
        Shot shot = {.time = 1.5, .width = 640, .height = 360};
        Picture fast = render_scene(shot, "%s", scene.items);
        shot.reference = true;
        Picture plain = render_scene(shot, "%s", scene.items);
        assert_same_picture(&fast, &plain);
        assert_true(fast.counters.triangles < plain.counters.triangles / 4);
        ARRAY_FREE(scene);
    }
}

TEST(a_crowd_of_bright_outlines_stays_inside_the_picture_gate) {
    const char *const types[] = {"sphere", "cylinder", "torus"};
    for (int i = 0; i < 6; i++) {
        Picture pictures[2];
        for (int reference = 0; reference < 2; reference++)
            pictures[reference] = render_scene(
                (Shot){.width = 400, .height = 240, .reference = reference},
                "{'quality': {'antialias': '%s'}, 'cameras': [{'position': [0, 25, 12]}], "
                "'objects': "
                "[{'type': '%s', 'scatter': {'count': 900, 'area': [50, 40], 'scale': [0.6, 1.6]}, "
                "'material': {'color': 'white', 'specular': '#888'}}]}",
                i < 3 ? "none" : "msaa", types[i % 3]);
        assert_same_picture(&pictures[0], &pictures[1]);
        assert_true(pictures[0].counters.triangles < pictures[1].counters.triangles * 3 / 4);
    }
}

TEST(a_small_sphere_drawn_as_its_outline_still_sinks_into_the_ground) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        Picture pictures[2];
        for (int reference = 0; reference < 2; reference++)
            pictures[reference] = render_scene((Shot){.reference = reference},
                                               "{'quality': {'antialias': 'none'}, 'cameras': "
                                               "[{'position': [3, 20, 20], %s}], 'objects': "
                                               "[{'type': 'sphere', 'material': {'color': 'red'}}, "
                                               "{'type': 'plane', 'size': [9, 9]}]}",
                                               orthographic ? "'orthographic': 2" : "'fov': 4");
        assert_in_range(pictures[0].counters.triangles, 3, 50);
        assert_in_range(count_differing_pixels(&pictures[0], &pictures[1], 16), 0, 24);
    }
}

TEST(a_sheared_child_shows_though_its_centre_is_off_screen) {
    Picture pictures[2];
    for (int reference = 0; reference < 2; reference++)
        pictures[reference] = render_scene(
            (Shot){.reference = reference},
            "{'cameras': [{'position': [0, 0, 5]}], 'objects': [{'scale': [100, 1, 1], 'rotation': "
            "[0, 0, 10], 'children': [{'type': 'box', 'position': [0.5, 0, 0], 'rotation': [0, 0, "
            "45]}]}]}");
    assert_true(picture_at(&pictures[0], 32, 32).r > 100);
    assert_int_equal(count_differing_pixels(&pictures[0], &pictures[1], 0), 0);
}

TEST(a_wall_hides_a_crowd_but_not_through_a_slit) {
    const float gaps[] = {0, 0.05f};
    for (int i = 0; i < 2; i++) {
        Picture picture =
            render_scene((Shot){.width = 1001, .height = 501},
                         "{'cameras': [{'position': [0, 0, 10]}], 'objects': ["
                         "{'type': 'box', 'size': [21, 30, 0.01], 'position': [-10.5, 0, 0], "
                         "'repeat': {'count': [2, 1, 1], 'step': [%g, 0, 0]}},"
                         "{'type': 'box', 'position': [-9, -4, -9], 'repeat': {'count': [10, 10, "
                         "1], 'step': [1.8, 1, 0]},"
                         "'material': {'shading': 'unlit', 'color': 'red'}}]}",
                         gaps[i] > 0 ? 21 + gaps[i] : 20);
        assert_in_range(picture.counters.objects_drawn, gaps[i] > 0 ? 12 : 2, gaps[i] > 0 ? 12 : 2);
        assert_true((picture_at(&picture, 501, 250).g == 0) == (gaps[i] > 0));
    }
}

TEST(copies_in_different_colours_share_draws) {
    Text scene = {0};
    for (int i = 0; i < 400; i++)
        text_append(&scene,
                    "{'type': 'box', 'size': [1, %g, 1], 'position': [%d, 0, %d], 'material': "
                    "{'color': [%g, 0.5, 0.5]}},",
                    1 + i / 400.0, i % 20 * 2, i / 20 * 2, i / 400.0);
    Picture picture =
        render_scene((Shot){.width = 400, .height = 300}, "{'objects': [%s]}", scene.items);
    assert_int_equal(picture.counters.objects_drawn, 400);
    assert_in_range(picture.counters.draw_calls, 1, 12);
    assert_int_equal(picture.counters.triangles, 400 * 6); // three sides each
    ARRAY_FREE(scene);
}

TEST(what_fog_hides_is_not_drawn) {
    Picture picture =
        render_scene((Shot){0}, "{'fog': {'type': 'linear', 'end': 20}, 'cameras': [{'position': "
                                "[0, 9, 0], 'target': [0, 9, -1]}], 'objects': "
                                "[{'type': 'box', 'size': [9, 9, 1], 'position': [0, 9, -15], "
                                "'repeat': {'count': [1, 1, 9], 'step': [0, 0, -20]}}]}");
    assert_int_equal(picture.counters.objects_drawn, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_and_occlusion_never_change_a_pixel),
        cmocka_unit_test(the_sky_shows_where_the_far_plane_cuts_off_the_ground),
        cmocka_unit_test(the_sky_reaches_the_edge_of_a_simplified_occluder),
        cmocka_unit_test(detail_levels_stay_inside_the_picture_gate),
        cmocka_unit_test(a_crowd_of_bright_outlines_stays_inside_the_picture_gate),
        cmocka_unit_test(a_small_sphere_drawn_as_its_outline_still_sinks_into_the_ground),
        cmocka_unit_test(a_sheared_child_shows_though_its_centre_is_off_screen),
        cmocka_unit_test(a_wall_hides_a_crowd_but_not_through_a_slit),
        cmocka_unit_test(copies_in_different_colours_share_draws),
        cmocka_unit_test(what_fog_hides_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
