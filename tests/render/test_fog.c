#include "support/picture.h"
#include "support/scene_text.h"

#include "base/color.h"
#include "base/memory.h"

#define WALL(keys)                                                                                 \
    "{'type': 'box', 'size': [99, 99, 0], 'material': {'shading': 'unlit', " keys "}, "
#define RED_WALL WALL("'color': 'red'") "'position': [0, 0, -10]}"
#define VOLUME "{'type': 'fog_volume', 'color': 'lime', "
#define NORTHWARDS "'cameras': [{'position': [0, 0, 0], 'target': [0, 0, -1]}]"

static const Shot SHOT = {.width = 33, .height = 33};

static vec3s middle(Picture picture) {
    return picture_at(&picture, picture.width / 2, picture.height / 2);
}

static vec3s red_in_green(double kept) {
    return encoded(VEC3((float)kept, (float)(1 - kept), 0));
}

static vec3s seen_among(Shot shot, const char *objects) {
    return middle(render_scene(shot, "{'objects': [%s], " NORTHWARDS "}", objects));
}

// The length of a path of 10 metres north, weighted by a density that is 1 up to Y = 2.
static double weighted_length(double from, double to) {
    double sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += exp(-fmax(from + (to - from) * (i + 0.5) / 1000 - 2, 0) / 3);
    return sum / 1000 * hypot(10, to - from);
}

TEST(height_fog_is_the_integral_of_its_density) {
    static const char *const fogs[] = {"'type': 'exp', 'density': 0.1", "'density': 0.1",
                                       "'type': 'linear', 'start': 1, 'end': 21"};
    static const double paths[][2] = {{0, 9}, {9, -3}, {4, 4}, {-2, 1}, {3, 8}};
    for (size_t fog = 0; fog < 3; fog++) {
        for (size_t i = fog; i < 5; i += fog + 1) {
            Picture picture = render_scene(
                SHOT,
                "{'fog': {%s, 'color': 'lime', 'height': 2, 'falloff': 3}, 'objects': [" RED_WALL
                "], 'cameras': [{'position': [0, %g, 0], 'target': [0, %g, -10]}]}",
                fogs[fog], paths[i][0], paths[i][1]);
            double d = weighted_length(paths[i][0], paths[i][1]);
            double kept[] = {exp(-0.1 * d), exp(-0.01 * d * d), (21 - d) / 20};
            assert_color(middle(picture), red_in_green(kept[fog]), 1.5f);
        }
    }
}

TEST(what_stands_above_thick_fog_is_not_culled) {
    Shot shot = SHOT;
    shot.setting = "fog={\"density\": 9, \"height\": -50, \"falloff\": 1}";
    assert_color(seen_among(shot, RED_WALL), VEC3(255, 0, 0), 1);
}

TEST(a_volume_keeps_what_the_length_inside_it_leaves) {
    static const struct {
        const char *objects;
        double length;
    } cases[] = {
        {RED_WALL "," VOLUME "'size': [2, 2, 3], 'position': [0, 0, -5]}", 3},
        {RED_WALL "," VOLUME "'size': [2, 2, 2], 'position': [0, 0, -5], 'rotation': [0, 45, 0]}",
         2.828},
        {RED_WALL "," VOLUME "'size': [2, 2, 8]}", 4},                          // around the eye
        {RED_WALL "," VOLUME "'size': [2, 2, 4], 'position': [0, 0, -10]}", 2}, // around the wall
        {RED_WALL "," VOLUME "'position': [0, 0, 3]}", 0},
        {RED_WALL "," VOLUME "'position': [0, 0, -3], 'scale': [1, 0, 1]}", 0},
        {RED_WALL "," VOLUME "'position': [0, 0, -3], 'during': [5, 6]}", 0},
        {RED_WALL "," VOLUME "'shape': 'sphere', 'radius': 2.5, 'position': [1.5, 0, -5]}", 4},
        {RED_WALL "," VOLUME "'radius': 1, 'scale': [1, 1, -3], 'position': [0, 0, -5]}", 6},
        // Half of each fading part counts.
        {RED_WALL "," VOLUME "'radius': 4, 'softness': 1, 'position': [0, 0, -5]}", 4},
        {RED_WALL "," VOLUME "'size': [2, 2, 8], 'softness': 0.5, 'position': [0, 0, -5]}", 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_color(seen_among(SHOT, cases[i].objects), red_in_green(exp(-0.2 * cases[i].length)),
                     1.5f);
}

TEST(volumes_move_and_show_against_the_background_from_any_camera) {
    Picture picture = render_scene(
        (Shot){.time = 1, .width = 33, .height = 33},
        "{'background': 'red', 'objects': [" VOLUME
        "'size': [1, 1, 5], 'density': {'keys': [[0, 0], [2, 0.4]]},"
        "'position': {'keys': [[0, [9, 0, -5]], [1, [1, 0, -5]]]}}],"
        "'cameras': [{'position': [0, 0, 0], 'target': [0, 0, -1], 'orthographic': 3.3}]}");
    assert_color(picture_at(&picture, 26, 16), red_in_green(exp(-1)), 1.5f);
    assert_color(middle(picture), VEC3(255, 0, 0), 1);
}

TEST(the_nearer_volume_hides_the_farther) {
    float kept = expf(-1);
    assert_color(seen_among(SHOT, VOLUME
                            "'density': 1, 'position': [0, 0, -6]}, " RED_WALL
                            ", {'type': 'fog_volume', 'color': 'blue', 'radius': 0.5, 'density': 1,"
                            "'position': [0, 0, -3]}"),
                 encoded(VEC3(kept * kept, kept * (1 - kept), 1 - kept)), 1.5f);
}

TEST(glass_and_added_light_are_fogged_at_their_own_depth) {
#define BANK RED_WALL "," VOLUME "'size': [9, 9, 40]},"
    float near = expf(-0.2f * 2), far = expf(-0.2f * 10);
    assert_color(
        seen_among(SHOT, BANK WALL("'color': 'blue', 'opacity': 0.5") "'position': [0, 0, -2]}"),
        encoded(VEC3(far / 2, 1 - (near + far) / 2, near / 2)), 1.5f);
    assert_color(
        seen_among(SHOT, BANK WALL("'color': 'blue', 'blend': 'add'") "'position': [0, 0, -2]}"),
        encoded(VEC3(far, 1 - far, near)), 1.5f);
#undef BANK
}

TEST(sparks_and_stars_are_hidden_by_a_thick_volume) {
#define SCENE                                                                                      \
    "{'sky': {'type': 'gradient', 'stars': 1}, 'objects': [{'type': 'fireworks', 'position': [0, " \
    "-25, -30]}, " VOLUME                                                                          \
    "'size': [99, 99, 2], 'density': %d, 'position': [0, 0, -3]}], " NORTHWARDS "}"
    Picture fog = render_scene((Shot){0}, "{'background': 'lime'}");
    Picture hidden = render_scene((Shot){.time = 2}, SCENE, 10);
    assert_int_equal(count_differing_pixels(&fog, &hidden, 1), 0);
#undef SCENE
}

TEST(past_the_limit_the_faintest_volumes_are_left_out) {
    assert_color(seen_among(SHOT,
                            RED_WALL "," VOLUME "'scale': 0.01, 'position': [1, 1, -9],"
                                     "'repeat': {'count': [30, 1, 1], 'step': [0.1, 0, 0]}}," VOLUME
                                     "'position': [0, 0, -5]}"),
                 red_in_green(exp(-0.2)), 1.5f);
}

// The ray comes down 2 m to the water over 20 m, and climbs 1 m more to the wall. Nothing but the
// wall sends any red. The view is narrow because the mirror is read half a texel off the ray.
TEST(a_reflection_is_fogged_along_its_true_path) {
#define FAR_WALL WALL("'color': 'red'") "'position': [0, 49.5, -30]}"
#define SCENE                                                                                      \
    "{%s 'ambient': 'black', 'lights': [], 'objects': [%s {'type': 'water', "                      \
    "'size': [99, 99], 'waves': 0}," FAR_WALL "], "                                                \
    "'cameras': [{'position': [0, 2, 0], 'target': [0, 0, -20], 'fov': 2}]}"
    float clear = srgb_to_linear(middle(render_scene(SHOT, SCENE, "", "")).r / 255);
    assert_true(clear > 0.4f);
    Picture volume =
        render_scene(SHOT, SCENE, "", VOLUME "'size': [9, 3, 5], 'position': [0, 2, -5]},");
    assert_near(middle(volume).r, red_in_green(clear * exp(-0.2 * 5.025)).r, 2);
    Picture layer = render_scene(
        SHOT, SCENE,
        "'fog': {'type': 'exp', 'color': 'lime', 'density': 0.1, 'height': 0.5, 'falloff': 0},",
        "");
    assert_near(middle(layer).r, red_in_green(clear * exp(-0.1 * 10.05)).r, 2);
#undef SCENE
#undef FAR_WALL
}

TEST(a_volume_refuses_the_other_shapes_measure) {
    ASSERT_REFUSED("a sphere of fog has no \"size\"",
                   "{`objects`: [{`type`: `fog_volume`, `shape`: `sphere`, `size`: [1, 1, 1]}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_fog_is_the_integral_of_its_density),
        cmocka_unit_test(what_stands_above_thick_fog_is_not_culled),
        cmocka_unit_test(a_volume_keeps_what_the_length_inside_it_leaves),
        cmocka_unit_test(volumes_move_and_show_against_the_background_from_any_camera),
        cmocka_unit_test(the_nearer_volume_hides_the_farther),
        cmocka_unit_test(glass_and_added_light_are_fogged_at_their_own_depth),
        cmocka_unit_test(sparks_and_stars_are_hidden_by_a_thick_volume),
        cmocka_unit_test(past_the_limit_the_faintest_volumes_are_left_out),
        cmocka_unit_test(a_reflection_is_fogged_along_its_true_path),
        cmocka_unit_test(a_volume_refuses_the_other_shapes_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
