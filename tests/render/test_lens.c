// The effects that read depth: ambient occlusion, depth of field and motion blur.
#include "support/picture.h"

#include "base/color.h"
#include "base/memory.h"

#define WHITE "'material': {'shading': 'unlit', 'color': 'white'}"
// Its left edge is at x = 0, and its front at z = 0.
#define SLAB(keys)                                                                                 \
    "{" keys                                                                                       \
    " 'children': [{'type': 'box', 'size': [40, 40, 0.01], 'position': [20, 0, -0.005], " WHITE    \
    "}]}"
#define CORNER                                                                                     \
    "{'type': 'plane', 'size': [90, 90], " WHITE "}, {'type': 'box', 'size': [90, 90, 1], "        \
    "'position': [0, 0, -0.5], " WHITE "}"
#define CORNER_VIEW "'cameras': [{'position': [0, 4, 4]}]"

static const Shot LARGE = {.width = 120, .height = 360};

static double light_at(const Picture *picture, int x, int y) {
    return srgb_to_linear(picture_at(picture, x, y).r / 255);
}

// The width of the even ramp that has the same variance as the edge in the middle row.
static double edge_width(const Picture *picture) {
    double total = 0, mean = 0, squares = 0;
    for (int x = 1, y = picture->height / 2; x < picture->width; x++) {
        double rise = light_at(picture, x, y) - light_at(picture, x - 1, y);
        total += rise;
        mean += rise * x;
        squares += rise * x * x;
    }
    return sqrt(12 * fmax(squares / total - pow(mean / total, 2), 0));
}

TEST(occlusion_darkens_a_crease_smoothly_and_leaves_planes_alone) {
    Picture picture =
        render_scene(LARGE, "{" CORNER_VIEW ", 'objects': [" CORNER "], 'effects': ['ssao']}");
    assert_true(picture_at(&picture, 60, 180).r < 200);
    for (int y = 0; y < 360; y++) {
        if (abs(y - 180) > 42) // beyond its radius of a tenth of the height
            assert_near(picture_at(&picture, 60, y).r, 255, 0);
        for (int x = 45; x < 54; x++)
            assert_near(picture_at(&picture, x, y).r, picture_at(&picture, 60, y).r, 1);
    }
}

TEST(occlusion_leaves_no_halo_around_what_floats_far_in_front) {
    Picture picture = render_scene(
        LARGE,
        "{" CORNER_VIEW
        ", 'effects': ['ssao'], 'objects': [{'type': 'plane', 'size': [90, 90], " WHITE
        "}, {'type': 'box', 'size': [0.2, 0.2, 0.2], 'position': [0, 2.5, 2.5], " WHITE "}]}");
    for (int i = 0; i < 120 * 360; i++)
        assert_in_range(picture.pixels[4 * i], 250, 255);
}

TEST(occlusion_darkens_neither_fog_nor_glass) {
#define SCENE "{" CORNER_VIEW ", 'effects': ['ssao'], 'objects': [" CORNER "%s]%s}"
    Picture clear = render_scene(LARGE, SCENE, "", "");
    Picture fogged = render_scene(LARGE, SCENE, "",
                                  ", 'fog': {'type': 'exp', 'density': 0.1, 'color': 'white'}");
    Picture glazed =
        render_scene(LARGE, SCENE,
                     ", {'type': 'box', 'position': [0, 2, 2], 'material': {'shading': "
                     "'unlit', 'color': 'white', 'opacity': 0.75}}",
                     "");
    double darkness = 1 - light_at(&clear, 60, 180);
    assert_near(1 - light_at(&fogged, 60, 180), darkness * exp(-0.1 * sqrt(32)), 0.01);
    assert_near(1 - light_at(&glazed, 60, 180), darkness * 0.25, 0.01);
#undef SCENE
}

TEST(a_point_out_of_focus_becomes_a_round_disc_that_keeps_its_light) {
#define SCENE                                                                                      \
    "{'cameras': [{'position': [0, 0, 8]}], 'effects': [%s], 'objects': [{'type': "                \
    "'box', 'size': [0.05, 0.05, 0.01], 'material': {'color': 'black', 'emissive': "               \
    "'white', 'emissive_intensity': 8}}, {'type': 'box', 'size': [50, 50, 0.001], "                \
    "'material': {'color': 'black'}}]}"
    Picture picture =
        render_scene(LARGE, SCENE, "{'type': 'depth_of_field', 'focus': 2, 'radius': 0.018}");
    double radius = 0.018 * 360 * (1 - 2.0 / 8), total = 0;
    for (int y = 160; y < 200; y++) {
        for (int x = 40; x < 80; x++) {
            double span = hypot(x - 59.5, y - 179.5), light = light_at(&picture, x, y);
            total += light;
            if (span < radius - 1.5)
                assert_near(light, 8 * 4 / (GLM_PI * radius * radius), 0.13);
            if (span > radius + 2.5)
                assert_near(light, 0, 0.01);
        }
    }
    assert_near(total, 8 * 4, 3); // it covers four pixels
#undef SCENE
}

TEST(what_is_in_focus_stays_sharp_and_what_is_nearer_spills_over) {
#define SCENE                                                                                      \
    "{'cameras': [{'position': [0, 0, 4], 'target': [0, 0, -50]}], 'objects': [" SLAB(             \
        "") "],"                                                                                   \
            "'effects': [{'type': 'depth_of_field', 'radius': 0.018 %s}]}"
    Picture automatic = render_scene(LARGE, SCENE, "");
    assert_near(edge_width(&automatic), 0, 1);
    Picture too_near = render_scene(LARGE, SCENE, ", 'focus': 8");
    // Seen from the side, a disc has the variance of a ramp of its radius times the root of three.
    assert_near(edge_width(&too_near), 0.018 * 360 * sqrt(3), 1.5);
    Picture far_focus = render_scene(LARGE, SCENE, ", 'focus': 12");
    assert_near(edge_width(&far_focus), 0.018 * 360 * 1.25 * sqrt(3), 1.5); // the most there is
    Picture at_infinity =
        render_scene((Shot){.width = 120, .height = 360, .setting = "cameras.0.position=[0,0,16]"},
                     SCENE, ", 'focus': 1e6");
    assert_near(edge_width(&at_infinity), 0.018 * 360 * 8 / 16 * sqrt(3), 1);
#undef SCENE
}

TEST(motion_blur_is_as_long_as_the_way_gone_while_the_shutter_was_open) {
    const char *scenes[] = {
        "'cameras': [{'position': [0, 0, 5], 'orthographic': 3.6}], 'objects': [" SLAB(
            "'position': {'keys': [[0, [-4, 0, 0]], [2, [4, 0, 0]]]},") "]",
        "'cameras': [{'position': {'keys': [[0, [-4, 0, 1.8]], [2, [4, 0, 1.8]]]}, 'fov': 90, "
        "'target':"
        "{'keys': [[0, [-4, 0, 0]], [2, [4, 0, 0]]]}}], 'objects': [" SLAB("") "]",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Picture picture =
            render_scene((Shot){.time = 1, .width = 120, .height = 360},
                         "{%s, 'effects': [{'type': 'motion_blur', 'shutter': 0.05}]}", scenes[i]);
        assert_near(edge_width(&picture), 4 * 0.05 * 100, 1.5); // at 100 pixels a metre
    }
}

TEST(jumps_and_things_that_ride_with_the_camera_leave_no_streak) {
    const char *scenes[] = {
        "'cameras': [{'position': [0, 0, 5]}], 'objects': [" SLAB(
            "'position': {'keys': [[0, [-1, 0, 0]], [1, [0, 0, 0]]], 'ease': 'step'},") "]",
        "'cameras': [{'position': {'keys': [[0, [2, 0, 5]], [1, [0, 0, 5]]], 'ease': 'step'}, "
        "'target': [0, 0, -9]}],"
        "'objects': [" SLAB("") "]",
        "'cameras': [{'type': 'arcball', 'position': [0, 0, 5], 'spin': 90, 'children': [" SLAB(
            "'position': [0, 0, -3],") "]}]",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Picture picture = render_scene((Shot){.time = 1, .width = 120, .height = 360},
                                       "{%s, 'effects': ['motion_blur']}", scenes[i]);
        assert_near(edge_width(&picture), 0, 1);
    }
}

TEST(switching_camera_under_depth_effects_is_the_same_as_starting_on_it) {
#define SCENE                                                                                      \
    "{'effects': ['ssao', 'depth_of_field', 'motion_blur'], 'objects': [{'type': 'box', "          \
    "'repeat': {'count': [3, 1, 3], 'step': [1.2, 0, -1.2]}}], 'cameras': [%s {'type': "           \
    "'arcball', 'position': [2, 2, 4], 'spin': 200}]}"
    Shot shot = {.time = 1, .width = 160, .height = 120};
    Picture cut =
        render_scene(shot, SCENE, "{'position': [9, 30, 1], 'fov': 20, 'during': [0, 1]},");
    Picture whole = render_scene(shot, SCENE, "");
    assert_int_equal(count_differing_pixels(&cut, &whole, 0), 0);
    shot.setting = "effects.motion_blur.enabled=false";
    Picture crisp = render_scene(shot, SCENE, "");
    assert_true(count_differing_pixels(&crisp, &whole, 8) > 50);
#undef SCENE
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_darkens_a_crease_smoothly_and_leaves_planes_alone),
        cmocka_unit_test(occlusion_leaves_no_halo_around_what_floats_far_in_front),
        cmocka_unit_test(occlusion_darkens_neither_fog_nor_glass),
        cmocka_unit_test(a_point_out_of_focus_becomes_a_round_disc_that_keeps_its_light),
        cmocka_unit_test(what_is_in_focus_stays_sharp_and_what_is_nearer_spills_over),
        cmocka_unit_test(motion_blur_is_as_long_as_the_way_gone_while_the_shutter_was_open),
        cmocka_unit_test(jumps_and_things_that_ride_with_the_camera_leave_no_streak),
        cmocka_unit_test(switching_camera_under_depth_effects_is_the_same_as_starting_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
