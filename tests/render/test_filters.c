// The effects that work on the encoded picture, apart from the simplest, and FXAA.
#include "support/picture.h"

#include "base/color.h"
#include "base/memory.h"

// Dark on the left, and light from x = 0 on unless it is turned.
static Picture halves(Shot shot, double degrees, const char *effects) {
    return render_scene(
        shot,
        "{'cameras': [{'position': [0, 0, 5], 'orthographic': 2}], 'background': '#404040',"
        "'objects': [{'rotation': [0, 0, %g], 'children': [{'type': 'box', 'size': [8, 8, 1],"
        "'position': [4, 0, 0], 'material': {'shading': 'unlit', 'color': '#c0c0c0'}}]}],"
        "'effects': [%s]}",
        degrees, effects);
}

static Picture painted(Shot shot, const char *color, const char *effects) {
    return render_scene(shot, "{'background': '%s', 'effects': [%s]}", color, effects);
}

TEST(blur_is_a_gaussian_of_the_same_width_at_any_size) {
    const int sizes[] = {40, 100, 250, 602};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int size = sizes[i];
        Shot shot = {.width = size, .height = size, .setting = "quality.antialias=none"};
        Picture picture = halves(shot, 0, "{'type': 'blur', 'radius': 0.05}");
        for (int x = 0; x < size; x++) {
            double deviations = ((x + 0.5) / size - 0.5) / 0.05;
            assert_near(picture_at(&picture, x, 3).r, 128 + 64 * erf(deviations / sqrt(2)), 2.5);
        }
    }
}

TEST(sharpen_overshoots_beside_an_edge_and_nowhere_else) {
    Picture picture =
        halves((Shot){.width = 200, .height = 200}, 0, "{'type': 'sharpen', 'radius': 0.01}");
    double detail = 64 / 255.0, gain = 255 * detail / (1 + 6 * detail);
    assert_near(picture_at(&picture, 101, 9).r, 192 + gain, 1);
    assert_near(picture_at(&picture, 98, 9).r, 64 - gain, 1);
    assert_near(picture_at(&picture, 102, 9).r, 192, 0);
}

TEST(edges_draws_lines_over_black_or_over_the_picture) {
    Picture lines = halves((Shot){0}, 0, "'edges'");
    Picture inked = halves((Shot){0}, 0, "{'type': 'edges', 'color': '#000080', 'fill': 1}");
    for (int x = 0; x < 64; x++) {
        bool on_edge = x == 31 || x == 32;
        float grey = x < 32 ? 64 : 192;
        assert_near(picture_at(&lines, x, 9).g, on_edge ? 255 : 0, 0);
        assert_color(picture_at(&inked, x, 9), on_edge ? VEC3(0, 0, 128) : VEC3(grey, grey, grey),
                     0);
    }
}

TEST(pixelate_takes_the_mean_of_each_square) {
    Picture picture =
        halves((Shot){.width = 60, .height = 60}, 0, "{'type': 'pixelate', 'size': 0.1333}");
    for (int x = 0; x < 60; x++) // of the square from 24 to 32, the last two columns are light
        assert_near(picture_at(&picture, x, 0).r, x < 24 ? 64 : x < 32 ? 96 : 192, 1);
}

TEST(vignette_fades_with_distance_in_heights) {
    Picture picture =
        painted((Shot){.width = 128}, "#c8c8c8",
                "{'type': 'vignette', 'radius': 0.2, 'softness': 0.6, 'color': '#280000'}");
    for (int x = 0; x < 128; x++) {
        float t = clamp((hypotf((float)x - 63.5f, 0.5f) / 64 - 0.2f) / 0.6f, 0, 1);
        assert_color(picture_at(&picture, x, 32),
                     glms_vec3_lerp(VEC3(200, 200, 200), VEC3(40, 0, 0), t * t * (3 - 2 * t)),
                     1.1f);
    }
}

TEST(each_key_of_grade_acts_alone) {
    const struct {
        const char *effect;
        vec3s expected;
    } cases[] = {
        {"{'type': 'grade', 'contrast': 1}", VEC3(100, 120, 160)},
        {"{'type': 'grade', 'brightness': 1.5}", VEC3(150, 180, 240)},
        {"{'type': 'grade', 'contrast': 2}", VEC3(72.5f, 112.5f, 192.5f)},
        {"{'type': 'grade', 'saturation': 0}", VEC3(118.6f, 118.6f, 118.6f)},
        {"{'type': 'grade', 'warmth': 1}", VEC3(114, 117.6f, 128)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Picture picture = painted((Shot){0}, "#6478a0", cases[i].effect);
        assert_color(picture_at(&picture, 0, 0), cases[i].expected, 1);
    }
    Picture look = halves((Shot){0}, 0, "'grade'");
    vec3s dark = picture_at(&look, 0, 0), light = picture_at(&look, 63, 0);
    assert_true(dark.b > dark.r + 8 && light.r > light.b + 8);
}

TEST(night_vision_brightens_in_green_with_grain_that_follows_time) {
    Picture clean =
        painted((Shot){0}, "#333333", "{'type': 'night_vision', 'grain': 0, 'gain': 5}");
    assert_color(picture_at(&clean, 32, 32), glms_vec3_scale(VEC3(0x59, 0xff, 0x6e), 0.59f), 1);
    Picture at[3];
    for (int i = 0; i < 3; i++)
        at[i] = painted((Shot){.time = i == 2}, "#333333", "'night_vision'");
    assert_int_equal(count_differing_pixels(&at[0], &at[1], 0), 0);
    assert_true(count_differing_pixels(&at[0], &at[2], 1) > 2000);
}

TEST(effects_keep_their_order_and_share_passes) {
    Shot shot = {.setting = "quality.antialias=none"};
    Picture before = halves(shot, 0, "'negative', 'greyscale', 'edges'");
    Picture after = halves(shot, 0, "'edges', 'greyscale', 'negative'");
    assert_near(picture_at(&before, 5, 5).r, 0, 0);
    assert_near(picture_at(&after, 5, 5).r, 255, 0);
    assert_int_equal(before.counters.draw_calls, 3); // the box, and two passes
    assert_int_equal(after.counters.draw_calls, 3);
}

// The mean error along a slanted edge, against the share of each pixel that it covers.
static double edge_error(const char *setting, const char *effects, double degrees) {
    Picture picture = halves((Shot){.setting = setting}, degrees, effects);
    double error = 0, angle = degrees * GLM_PI / 180;
    for (int y = 8; y < 56; y++) {
        for (int x = 8; x < 56; x++) {
            double inside = (x - 31.5) * cos(angle) + (31.5 - y) * sin(angle);
            error +=
                fabs(picture_at(&picture, x, y).r - (64 + 128 * fmin(fmax(inside + 0.5, 0), 1)));
        }
    }
    return error / 48;
}

TEST(fxaa_brings_an_edge_near_its_true_coverage) {
    const double angles[] = {7, -20, 80, 191};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        assert_near(edge_error("quality.antialias=none", "", angles[i]), 32, 4);
        assert_near(edge_error("quality.antialias=fxaa", i % 2 ? "'greyscale'" : "", angles[i]), 0,
                    12);
    }
    Picture straight = halves((Shot){.setting = "quality.antialias=fxaa"}, 0, "");
    Picture plain = halves((Shot){.setting = "quality.antialias=none"}, 0, "");
    assert_int_equal(count_differing_pixels(&straight, &plain, 0), 0);
}

TEST(the_effect_key_steps_through_every_colour_effect) {
    const char *names[] = {"negative", "greyscale", "sepia",   "night", "night_vision", "vignette",
                           "grade",    "blur",      "sharpen", "edges", "pixelate"};
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(&(DioramaSource){.text = "{}"}, report);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(diorama_cycle_effect(scene, 1), names[i]);
    assert_null(diorama_cycle_effect(scene, 1));
    assert_string_equal(diorama_cycle_effect(scene, -1), "pixelate");
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
}

TEST(every_effect_at_once_draws_a_picture_of_one_pixel) {
    Picture picture = halves((Shot){.width = 1, .height = 1}, 0,
                             "'ssao', 'depth_of_field', 'motion_blur', 'bloom', 'blur', 'sharpen',"
                             "'pixelate', 'edges', 'negative'");
    assert_color(picture_at(&picture, 0, 0), VEC3(255, 255, 255), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blur_is_a_gaussian_of_the_same_width_at_any_size),
        cmocka_unit_test(sharpen_overshoots_beside_an_edge_and_nowhere_else),
        cmocka_unit_test(edges_draws_lines_over_black_or_over_the_picture),
        cmocka_unit_test(pixelate_takes_the_mean_of_each_square),
        cmocka_unit_test(vignette_fades_with_distance_in_heights),
        cmocka_unit_test(each_key_of_grade_acts_alone),
        cmocka_unit_test(night_vision_brightens_in_green_with_grain_that_follows_time),
        cmocka_unit_test(effects_keep_their_order_and_share_passes),
        cmocka_unit_test(fxaa_brings_an_edge_near_its_true_coverage),
        cmocka_unit_test(the_effect_key_steps_through_every_colour_effect),
        cmocka_unit_test(every_effect_at_once_draws_a_picture_of_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
