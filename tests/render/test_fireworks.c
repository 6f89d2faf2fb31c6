#include "support/picture.h"

#include "base/color.h"
#include "base/memory.h"

// One rocket, seen squarely from the south at 10 pixels a metre; its default burst is at the
// middle.
#define SIDE 240
#define STAGE                                                                                      \
    "'quality': {'antialias': 'none'}, "                                                           \
    "'cameras': [{'position': [0, 25, 50], 'target': [0, 25, 0], 'orthographic': 24}]"
#define ONE_ROCKET "'type': 'fireworks', 'count': 1, 'seed': 1"
#define BARE_ROCKET ONE_ROCKET ", 'trail': 0, 'glow': 0"
#define HALF_LIFE 2.75
#define DRAG (2 * log(10) / 2.5)

static Shot square_shot(double time) {
    return (Shot){.time = time, .width = SIDE, .height = SIDE};
}

static Picture bare_rocket(double time, const char *keys) {
    return render_scene(square_shot(time), "{" STAGE ", 'objects': [{" BARE_ROCKET ", %s}]}", keys);
}

// Where the lit pixels are, in the stage's metres.
typedef struct {
    Box box;
    vec2s middle, size;
    size_t pixels;
} Patch;

static Patch lit_patch(const Picture *picture) {
    Patch patch = {.box = EMPTY_BOX};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (glms_vec3_max(picture_at(picture, x, y)) > 8) {
                vec3s place = VEC3(((float)x + 0.5f) / 10 - 12, 37 - ((float)y + 0.5f) / 10, 0);
                patch.box = box_including(patch.box, place);
                patch.pixels++;
            }
    patch.middle = glms_vec2(box_center(patch.box));
    patch.size = glms_vec2_scale(glms_vec2(box_half_size(patch.box)), 2);
    return patch;
}

static Patch bare_patch(double time, const char *keys) {
    Picture picture = bare_rocket(time, keys);
    return lit_patch(&picture);
}

// The mean light in a part of the picture, whose corners are shares of its size.
static vec3s mean_light(const Picture *picture, vec2s from, vec2s to) {
    vec2s size = VEC2((float)picture->width, (float)picture->height);
    from = glms_vec2_mul(from, size);
    to = glms_vec2_mul(to, size);
    dvec3 sum = {0};
    int count = 0;
    for (int y = (int)from.y; y < (int)to.y; y++)
        for (int x = (int)from.x; x < (int)to.x; x++, count++) {
            vec3s color = glms_vec3_divs(picture_at(picture, x, y), 255);
            sum = dvec3_add(sum, (dvec3){srgb_to_linear(color.r), srgb_to_linear(color.g),
                                         srgb_to_linear(color.b)});
        }
    return offset_between((dvec3){0}, dvec3_scale(sum, 1.0 / count));
}

static vec3s all_light(Picture picture) {
    return mean_light(&picture, VEC2(0, 0), VEC2(1, 1));
}

static size_t sparks_at(double time, const char *keys) {
    return render_scene((Shot){.time = time, .width = 8, .height = 8},
                        "{" STAGE ", 'objects': [{'type': 'fireworks', 'position': [900, 0, 0], "
                        "%s}]}",
                        keys)
        .counters.particles;
}

TEST(sparks_are_counted_from_their_burst_to_the_end_of_their_life) {
    const char *show = "'start': 0.1, 'rate': 5, 'count': 3, 'rise': 0.7, 'life': 1, 'sparks': 10";
    const struct {
        double time;
        size_t sparks;
    } moments[] = {{0.799, 0}, {0.8, 10}, {1, 20}, {1.5, 30}, {1.799, 30}, {1.8, 20}, {2.2, 0}};
    for (size_t i = 0; i < COUNT_OF(moments); i++)
        assert_int_equal(sparks_at(moments[i].time, show), moments[i].sparks);
    assert_int_equal(sparks_at(0, "'start': -10, 'rate': 40, 'sparks': 2000"), 200000);
    assert_int_equal(sparks_at(2, "'count': 0"), 0);
    assert_int_equal(sparks_at(2, "'during': [0, 2]"), 0);
}

TEST(a_peony_reaches_nine_tenths_of_its_radius_at_half_its_life) {
    Patch patch = bare_patch(HALF_LIFE, "'gravity': 0");
    assert_near(patch.size.x, 2 * 0.9 * 8, 0.55);
    assert_near(patch.size.y, 2 * 0.9 * 8, 0.55);
    assert_near(patch.middle.x, 0, 0.15);
    assert_near(patch.middle.y, 25, 0.15);

    patch = bare_patch(5, "'gravity': 0, 'rise': 2, 'life': 6, 'radius': 4, 'height': 30");
    assert_near(patch.size.x, 2 * 0.9 * 4, 0.35);
    assert_near(patch.middle.y, 30, 0.15);
    assert_int_equal(bare_patch(4, "'gravity': 0").pixels, 0);
}

TEST(sparks_fall_straight_down_against_drag_however_the_launcher_is_placed) {
    double drop = 3 / DRAG * (1.25 - 0.9 / DRAG);
    assert_near(bare_patch(HALF_LIFE, "'gravity': 3").middle.y, 25 - drop, 0.15);

    Patch patch =
        bare_patch(HALF_LIFE, "'position': [-10, 28, 0], 'rotation': [0, 0, -90], 'scale': 0.5");
    assert_near(patch.middle.x, 2.5, 0.15);
    assert_near(patch.middle.y, 28 - drop / 2, 0.15);
    assert_near(patch.size.x, 0.9 * 8, 0.3);
}

TEST(a_rocket_climbs_from_where_its_launcher_was_when_it_left) {
    const char *keys = "'start': 1, 'height': 20, 'radius': 2, 'gravity': 0, "
                       "'position': {'keys': [[0, [-6, 15, 0]], [4, [6, 15, 0]]]}";
    assert_int_equal(bare_patch(0.99, keys).pixels, 0);
    Patch leaving = bare_patch(1, keys), arriving = bare_patch(2.499, keys);
    assert_near(leaving.middle.x, -3, 0.1);
    assert_near(leaving.middle.y, 15, 0.1);
    assert_near(arriving.middle.x, -3, 0.1);
    assert_near(arriving.middle.y, 35, 0.1);
}

TEST(a_spark_is_as_wide_as_its_size_even_beyond_the_largest_point) {
    const char *keys = "'sparks': 1, 'radius': 0, 'gravity': 0, 'colors': ['white'], 'spark_size'";
    for (int side = SIDE; side <= 3 * SIDE; side += 2 * SIDE) {
        Picture picture = render_scene((Shot){.time = HALF_LIFE, .width = side, .height = side},
                                       "{" STAGE ", 'objects': [{" BARE_ROCKET ", %s: 12}]}", keys);
        assert_true(picture_at(&picture, side / 2 + side * 23 / 100, side / 2).r > 8);
        assert_true(picture_at(&picture, side / 2 + side * 25 / 100, side / 2).r == 0);
        assert_true(picture_at(&picture, side / 2 + side / 5, side / 2 + side / 5).r == 0);
    }
}

TEST(a_spark_whose_centre_is_off_the_picture_still_shows) {
    const char *keys = "'sparks': 1, 'radius': 0, 'gravity': 0, 'spark_size': 4, 'position'";
    const char scene[] = "{" STAGE ", 'objects': [{" BARE_ROCKET ", %s: [%d, 0, 0]}]}";
    Picture inside = render_scene(square_shot(HALF_LIFE), scene, keys, 0);
    Picture outside = render_scene(square_shot(HALF_LIFE), scene, keys, -13);
    assert_true(picture_at(&outside, 0, SIDE / 2).r > 100);
    for (int x = 0; x < 12; x++)
        assert_color(picture_at(&outside, x, SIDE / 2),
                     picture_at(&inside, SIDE / 2 + 10 + x, SIDE / 2), 1);
}

TEST(rockets_take_colours_and_shapes_in_turn) {
    const char scene[] = "{" STAGE ", 'objects': [{'type': 'fireworks', 'rate': 0.2, 'gravity': 0, "
                         "'trail': 0, 'glow': 0, 'colors': ['red', 'lime', 'blue'], "
                         "'shapes': ['peony', 'ring']}]}";
    for (int i = 0; i < 4; i++) {
        Picture picture = render_scene(square_shot(HALF_LIFE + 5 * i), "%s", scene);
        vec3s light = all_light(picture);
        assert_true(light.raw[i % 3] > 1.5f * light.raw[(i + 1) % 3]);
        assert_true(light.raw[i % 3] > 1.5f * light.raw[(i + 2) % 3]);
        bool hollow =
            glms_vec3_max(mean_light(&picture, VEC2(0.42f, 0.42f), VEC2(0.58f, 0.58f))) == 0;
        assert_int_equal(hollow, i % 2);
    }
}

TEST(a_heart_stands_upright) {
    Picture picture = bare_rocket(HALF_LIFE, "'gravity': 0, 'shapes': ['heart']");
    Patch patch = lit_patch(&picture);
    assert_near(patch.box.min.y, 25 - 0.9 * 8, 0.4);
    assert_true(mean_light(&picture, VEC2(0.47f, 0.2f), VEC2(0.53f, 0.3f)).r == 0);
    assert_true(mean_light(&picture, VEC2(0.47f, 0.38f), VEC2(0.53f, 0.44f)).r > 0);
    assert_true(mean_light(&picture, VEC2(0.3f, 0.25f), VEC2(0.4f, 0.35f)).r > 0);
}

TEST(a_trail_covers_the_way_that_its_spark_came) {
    Picture picture = render_scene(square_shot(HALF_LIFE),
                                   "{" STAGE ", 'objects': [{" ONE_ROCKET ", 'sparks': 1, 'glow': 0"
                                   ", 'radius': 0, 'gravity': 20, 'trail': 0.6}]}");
    Patch patch = lit_patch(&picture);
    double now = 20 / DRAG * (1.25 + expm1(-DRAG * 1.25) / DRAG);
    double then = 20 / DRAG * (0.65 + expm1(-DRAG * 0.65) / DRAG);
    assert_near(patch.box.min.y, 25 - now, 0.15);
    assert_near(patch.size.y, 0.9 * (now - then), 0.12 * (now - then));
}

TEST(a_clock_at_a_week_gives_the_same_picture) {
    const char scene[] = "{" STAGE ", 'objects': [{" ONE_ROCKET ", 'start': %d}]}";
    Picture early = render_scene(square_shot(2.013), scene, 0);
    Picture late = render_scene(square_shot(604802.013), scene, 604800);
    assert_true(lit_patch(&early).pixels > 1000);
    assert_int_equal(count_differing_pixels(&early, &late, 0), 0);
}

// Plays a display up to three seconds in this many steps, and reads the last frame.
static void play(DioramaContext *context, int steps, uint8_t pixels[64 * 64 * 4]) {
    DioramaSource source = {
        .path = "display.json",
        .text = "{\"objects\": [{\"type\": \"fireworks\", \"rate\": 2, \"sparks\": 40}]}"};
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(&source, report);
    DioramaRenderer *renderer = diorama_renderer_create(context, scene, report);
    for (int i = 1; i <= steps; i++) {
        DioramaFrame frame = {.time = 3.0 * i / steps, .width = 64, .height = 64};
        diorama_draw(renderer, &frame, report);
    }
    diorama_read_pixels(renderer, pixels);
    assert_int_equal(diorama_counters(renderer).particles, 4 * 40);
    assert_int_equal(diorama_report_count(report), 0);
    diorama_renderer_destroy(renderer);
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
}

TEST(a_frame_does_not_depend_on_the_frames_before_it) {
    DioramaReport *report = diorama_report_create();
    DioramaContext *context = diorama_context_create(NULL, report);
    uint8_t direct[64 * 64 * 4], played[sizeof direct];
    play(context, 1, direct);
    for (int fps = 24; fps <= 60; fps += 36) {
        play(context, 3 * fps, played);
        assert_memory_equal(direct, played, sizeof direct);
    }
    diorama_context_destroy(context);
    diorama_report_destroy(report);
}

TEST(culling_changes_nothing_from_any_side_or_from_within) {
    const char scene[] =
        "{'cameras': [{'position': [%g, 24, %g], 'target': [%g, 20, 0], 'fov': 40}], "
        "'objects': [{'type': 'fireworks', 'start': -9, 'rate': 3, 'spread': [50, 50], 'sparks': "
        "60, 'spark_size': 0.5, 'height': [15, 35], 'life': [2, 3], 'gravity': 8, 'shapes': "
        "['peony', 'ring', 'willow', 'palm', 'crossette', 'crackle', 'heart']}]}";
    for (int i = 0; i < 12; i++) {
        Shot shot = {.time = 0.37 * i};
        double x = 3 * i * sin(i), z = 3 * i * cos(i) + 1;
        Picture culled = render_scene(shot, scene, x, z, 20 * cos(2 * i));
        shot.reference = true;
        Picture whole = render_scene(shot, scene, x, z, 20 * cos(2 * i));
        assert_int_equal(count_differing_pixels(&culled, &whole, 1), 0);
    }
}

TEST(sparks_smaller_than_a_pixel_keep_their_light) {
    const char scene[] =
        "{" STAGE ", 'objects': [{" ONE_ROCKET ", 'glow': 0, 'colors': ['#222']}]}";
    Shot small = {.time = HALF_LIFE, .width = 90, .height = 90};
    Shot large = {.time = HALF_LIFE, .width = 720, .height = 720};
    float light = all_light(render_scene(large, "%s", scene)).r;
    assert_near(all_light(render_scene(small, "%s", scene)).r, light, 0.1 * light);
}

TEST(a_burst_with_bloom_is_alike_at_360_and_1440_rows) {
    const char scene[] = "{" STAGE ", 'effects': ['bloom'], 'objects': [{" ONE_ROCKET "}]}";
    Picture small = render_scene((Shot){.time = 2.4, .width = 360, .height = 360}, "%s", scene);
    Picture large = render_scene((Shot){.time = 2.4, .width = 1440, .height = 1440}, "%s", scene);
    for (int i = 0; i < 8; i++) {
        vec2s from = VEC2((float)i / 16, 0.4f), to = VEC2((float)(i + 1) / 16, 0.6f);
        assert_color(encoded(mean_light(&small, from, to)), encoded(mean_light(&large, from, to)),
                     10);
    }
}

TEST(faint_sparks_in_one_place_add_up) {
    const char scene[] = "{" STAGE ", 'objects': [{" BARE_ROCKET ", 'radius': 0, 'gravity': 0, "
                         "'spark_size': 20, 'colors': ['#010101'], 'sparks': %d}]}";
    Picture few = render_scene((Shot){.time = HALF_LIFE}, scene, 100);
    Picture many = render_scene((Shot){.time = HALF_LIFE}, scene, 200);
    for (int i = 0; i < 4; i++) {
        vec2s from = VEC2(0.5f + (float)i / 16, 0.45f), to = VEC2(from.x + 0.0625f, 0.55f);
        float light = mean_light(&few, from, to).r;
        assert_true(light > 0.01f);
        assert_near(mean_light(&many, from, to).r, 2 * light, 0.25 * light);
    }
}

TEST(fog_dims_sparks_and_adds_none_of_its_colour) {
    const char scene[] =
        "{'cameras': [{'position': [0, 25, 100], 'target': [0, 25, 0], 'fov': 14}],"
        " 'background': 'black', 'fog': {'type': 'exp', 'color': 'lime', 'density':"
        " %g}, 'objects': [{" ONE_ROCKET ", 'colors': ['#400'], 'smoke': 0}]}";
    vec3s clear = all_light(render_scene(square_shot(HALF_LIFE), scene, 0.0));
    vec3s foggy = all_light(render_scene(square_shot(HALF_LIFE), scene, 0.01));
    assert_near(foggy.r / clear.r, exp(-1), 0.02);
    assert_near(foggy.g / clear.g, exp(-1), 0.05);
}

static float light_with_panes(const char *panes) {
    const char scene[] =
        "{" STAGE ", 'materials': {'glass': {'shading': 'unlit', 'color': 'black', "
        "'opacity': 0.75}, 'wall': {'shading': 'unlit', 'color': 'black'}}, "
        "'objects': [{" BARE_ROCKET ", 'colors': ['#400']}, {'type': 'box', "
        "'size': [40, 40, 0.1], %s}]}";
    return all_light(render_scene(square_shot(HALF_LIFE), scene, panes)).r;
}

TEST(only_what_is_in_front_of_a_burst_hides_it) {
    float open = light_with_panes("'material': 'wall', 'position': [0, 25, -20]");
    assert_true(open > 0.001f);
    assert_near(light_with_panes("'material': 'wall', 'position': [0, 25, 20]"), 0, 0);
    assert_near(light_with_panes("'material': 'wall', 'position': [0, 25, 0]") / open, 0.5, 0.07);
    float between = light_with_panes("'material': 'glass', 'position': [0, 25, -20], "
                                     "'repeat': {'count': [1, 1, 2], 'step': [0, 0, 40]}");
    assert_near(between / open, 0.25, 0.02);
}

static vec3s ground_color(double time, double glow) {
    Picture picture = render_scene(
        (Shot){.time = time},
        "{'lights': [], 'ambient': 'black', 'cameras': [{'position': [0, 1, 0]}], 'objects': "
        "[{'type': 'plane'}, {" ONE_ROCKET ", 'colors': ['blue'], 'glow': %g}]}",
        glow);
    return all_light(picture);
}

TEST(a_burst_lights_the_ground_in_its_colour) {
    vec3s lit = ground_color(2, 1);
    assert_true(lit.b > 0.02f && lit.b > 5 * lit.r);
    assert_near(ground_color(2, 2).b, 2 * lit.b, 0.05 * lit.b);
    assert_near(ground_color(2, 0).b, 0, 0);
    assert_near(ground_color(1.4, 1).b, 0, 0);
}

TEST(a_miniature_display_looks_like_a_large_one) {
    const char scene[] = "{'cameras': [{'position': [0, %g, %g], 'target': [0, %g, 0]}], "
                         "'objects': [{" ONE_ROCKET ", 'scale': %g}]}";
    Picture large = render_scene((Shot){.time = 2.2}, scene, 25.0, 20.0, 25.0, 1.0);
    Picture small = render_scene((Shot){.time = 2.2}, scene, 0.025, 0.02, 0.025, 0.001);
    assert_true(all_light(large).r > 0.01f);
    assert_same_picture(&small, &large);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparks_are_counted_from_their_burst_to_the_end_of_their_life),
        cmocka_unit_test(a_peony_reaches_nine_tenths_of_its_radius_at_half_its_life),
        cmocka_unit_test(sparks_fall_straight_down_against_drag_however_the_launcher_is_placed),
        cmocka_unit_test(a_rocket_climbs_from_where_its_launcher_was_when_it_left),
        cmocka_unit_test(a_spark_is_as_wide_as_its_size_even_beyond_the_largest_point),
        cmocka_unit_test(a_spark_whose_centre_is_off_the_picture_still_shows),
        cmocka_unit_test(rockets_take_colours_and_shapes_in_turn),
        cmocka_unit_test(a_heart_stands_upright),
        cmocka_unit_test(a_trail_covers_the_way_that_its_spark_came),
        cmocka_unit_test(a_clock_at_a_week_gives_the_same_picture),
        cmocka_unit_test(a_frame_does_not_depend_on_the_frames_before_it),
        cmocka_unit_test(culling_changes_nothing_from_any_side_or_from_within),
        cmocka_unit_test(sparks_smaller_than_a_pixel_keep_their_light),
        cmocka_unit_test(a_burst_with_bloom_is_alike_at_360_and_1440_rows),
        cmocka_unit_test(faint_sparks_in_one_place_add_up),
        cmocka_unit_test(fog_dims_sparks_and_adds_none_of_its_colour),
        cmocka_unit_test(only_what_is_in_front_of_a_burst_hides_it),
        cmocka_unit_test(a_burst_lights_the_ground_in_its_colour),
        cmocka_unit_test(a_miniature_display_looks_like_a_large_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
