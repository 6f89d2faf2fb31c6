#include "support/picture.h"

#include "base/color.h"
#include "base/memory.h"

#define FRONT_VIEW "'cameras': [{'position': [0, 0, 5], 'orthographic': 2}]"
#define LAMP(keys, intensity)                                                                      \
    "{'type': 'box', " keys ", 'material': {'color': 'black', 'emissive': '#ff8040', "             \
    "'emissive_intensity': " intensity "}}"

static const vec3s paint = {{0x33, 0x99, 0xcc}};

static vec3s paint_after(const char *effects, Shot shot) {
    Picture picture = render_scene(shot, "{'background': '#3399cc', 'effects': [%s]}", effects);
    return picture_at(&picture, 9, 9);
}

static vec3s negative(vec3s color) {
    return glms_vec3_sub(VEC3(255, 255, 255), color);
}

static vec3s sepia(vec3s color) {
    return glms_vec3_minv(VEC3(255, 255, 255),
                          VEC3(glms_vec3_dot(color, VEC3(0.393f, 0.769f, 0.189f)),
                               glms_vec3_dot(color, VEC3(0.349f, 0.686f, 0.168f)),
                               glms_vec3_dot(color, VEC3(0.272f, 0.534f, 0.131f))));
}

enum { CELLS = 10 }; // a side

// What one cell adds to the picture's mean red, in linear light.
static double cell_light(const Picture *picture, int cell) {
    int side = picture->width / CELLS, left = cell % CELLS * side, top = cell / CELLS * side;
    double total = 0;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            total += srgb_to_linear(picture_at(picture, x, y).r / 255);
    return total / (picture->width * picture->height);
}

static double total_light(const Picture *picture) {
    double total = 0;
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        total += cell_light(picture, cell);
    return total;
}

TEST(colour_effects_follow_their_equations_in_the_listed_order) {
    float grey = glms_vec3_dot(paint, VEC3(0.2126f, 0.7152f, 0.0722f));
    Shot shot = {.setting = "quality.antialias=none"};
    assert_color(paint_after("'negative'", shot), negative(paint), 0);
    assert_color(paint_after("'grayscale'", shot), VEC3(grey, grey, grey), 1);
    assert_color(paint_after("'sepia', 'negative'", shot), negative(sepia(paint)), 1);
    assert_color(paint_after("'negative', 'sepia'", (Shot){0}), sepia(negative(paint)), 1);
}

TEST(strength_tracks_and_schedules_apply) {
    const char *fading = "{'type': 'negative', 'strength': {'keys': [[0, 0], [4, 1]]}}";
    assert_color(paint_after(fading, (Shot){.time = 1}),
                 glms_vec3_lerp(paint, negative(paint), 0.25f), 1);
    const char *blinking = "{'type': 'negative', 'during': [0, 20], 'every': 25}";
    assert_color(paint_after(blinking, (Shot){.time = 20}), paint, 0);
    assert_color(paint_after(blinking, (Shot){.time = 25}), negative(paint), 0);
}

TEST(an_effect_that_is_off_draws_nothing) {
    Picture picture = render_scene((Shot){0}, "{'quality': {'antialias': 'none'}, 'effects': ["
                                              "{'type': 'bloom', 'enabled': false},"
                                              "{'type': 'sepia', 'strength': 0}]}");
    assert_int_equal(picture.counters.draw_calls, 0);
}

TEST(every_byte_survives_every_kind_of_target) {
    uint8_t ramp[256];
    for (int i = 0; i < 256; i++)
        ramp[i] = i;
    scratch_png("ramp.png", 256, 1, 1, ramp);
    const char *ways[] = {"", "'negative', 'negative'", "{'type': 'bloom', 'threshold': 9}",
                          "{'type': 'bloom', 'threshold': 9}, 'negative', 'negative'"};
    for (size_t way = 0; way < 2 * COUNT_OF(ways); way++) {
        Shot shot = {
            .width = 256, .height = 2, .setting = way % 2 ? "quality.antialias=none" : NULL};
        Picture picture = render_scene(
            shot,
            "{" FRONT_VIEW ", 'effects': [%s], 'objects': [{'type': 'box', 'size': [256, 2, 1], "
            "'material': {'shading': 'unlit', 'texture': {'file': 'ramp.png', 'filter': "
            "'nearest'}}}]}",
            ways[way / 2]);
        for (int x = 0; x < 256; x++)
            assert_color(picture_at(&picture, x, 0), VEC3(x, x, x), 0);
    }
}

TEST(night_is_dark_blue_and_pale_but_lamps_stay_bright) {
    Picture brick = render_scene((Shot){0}, "{'background': '#b07050', 'effects': ['night']}");
    vec3s color = picture_at(&brick, 0, 0);
    assert_true(color.b < 0x50 && color.b > color.r && color.g > color.r * 0.9f);
    Picture lamp = render_scene((Shot){0}, "{'background': '#ffd070', 'effects': ['night']}");
    assert_color(picture_at(&lamp, 0, 0), VEC3(0xff, 0xd0, 0x70), 1);
}

TEST(edges_stay_smooth_under_effects_however_bright_the_object) {
    const char *effects[] = {"", "'negative', 'negative'", "'tonemap'",
                             "{'type': 'bloom', 'threshold': 1e5}"};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        // Its edge runs down the middle of a column of pixels.
        Picture picture = render_scene((Shot){0},
                                       "{" FRONT_VIEW ", 'effects': [%s], 'objects': [" LAMP(
                                           "'position': [0.515625, 0, 0]", "1000") "]}",
                                       effects[i]);
        assert_near(picture_at(&picture, 32, 32).r, encoded(VEC3(0.5f, 0, 0)).r, 1);
        assert_near(picture_at(&picture, 31, 32).r, 0, 0);
    }
}

TEST(tonemap_keeps_hue_and_tells_bright_things_apart) {
    float last = 0;
    for (int stops = -2; stops <= 3; stops++) {
        Picture picture = render_scene(
            (Shot){0},
            "{'background': '#ff8000', 'effects': [{'type': 'tonemap', 'exposure': %g}]}",
            exp2(stops));
        vec3s shown = picture_at(&picture, 0, 0), light;
        for (int i = 0; i < 3; i++)
            light.raw[i] = srgb_to_linear(shown.raw[i] / 255);
        assert_near((light.g - light.b) / (light.r - light.b), srgb_to_linear(0x80 / 255.0f), 0.01);
        assert_true(shown.r > last && shown.r < 255);
        last = shown.r;
    }
}

TEST(a_fully_fogged_box_is_invisible) {
    const char *effects[] = {"", "'tonemap'", "'bloom', 'tonemap', 'sepia'"};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        Picture picture =
            render_scene((Shot){.reference = true},
                         "{" FRONT_VIEW
                         ", 'fog': {'density': 9}, 'objects': [{'type': 'box'}], 'effects': [%s]}",
                         effects[i]);
        assert_color(picture_at(&picture, 32, 32), picture_at(&picture, 1, 1), 0);
    }
}

TEST(bloom_is_round_and_alike_at_any_resolution) {
    const char *scene = scratch_text(
        "bloom.json",
        "{\"cameras\": [{\"position\": [0, 0, 5], \"orthographic\": 2}], \"effects\": [\"bloom\"],"
        "\"objects\": [{\"type\": \"sphere\", \"radius\": 0.05, \"material\": "
        "{\"emissive\": \"red\", \"emissive_intensity\": 40}}]}");
    Picture usual = render_file((Shot){.width = 360, .height = 360}, scene);
    assert_true(picture_at(&usual, 216, 180).r > 40);
    const int sizes[] = {150, 260, 720};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Shot shot = {.width = sizes[i], .height = sizes[i], .setting = "quality.antialias=none"};
        Picture other = render_file(shot, scene);
        assert_near(total_light(&other) / total_light(&usual), 1, 0.12);
        for (int step = 1; step <= 4; step++) {
            double reach = 0.1 * step, slant = 0.5 - reach * sqrt(0.5);
            vec3s expected = picture_at(&usual, (int)(360 * (0.5 + reach)), 180);
            assert_color(picture_at(&other, (int)(sizes[i] * slant), (int)(sizes[i] * slant)),
                         expected, 2 + 0.12f * expected.r);
        }
    }
}

TEST(a_firework_with_bloom_is_alike_at_360_and_1440_rows) {
    Picture pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = render_scene(
            (Shot){.time = 2,
                   .width = i ? 1440 : 360,
                   .height = i ? 1440 : 360,
                   .setting = "quality.antialias=none"},
            "{'objects': [{'type': 'fireworks', 'count': 1, 'colors': ['orange']}], 'effects': "
            "['bloom'], 'cameras': [{'position': [0, 25, 30], 'target': [0, 25, 0]}]}");
    double total = total_light(&pictures[1]), difference = 0;
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        difference += fabs(cell_light(&pictures[0], cell) - cell_light(&pictures[1], cell));
    assert_true(total > 1e-3);
    assert_near(difference / total, 0, 0.2);
}

TEST(infinite_light_and_zero_normals_leave_no_black_blocks) {
    Picture picture = render_scene(
        (Shot){0},
        "{" FRONT_VIEW ", 'background': 'gray', 'effects': ['bloom', 'tonemap'], "
        "'lights': [{'type': 'directional', 'direction': [0, 0, -1], 'intensity': 1e9}], "
        "'objects': [{'type': 'sphere', 'radius': 0.1, 'position': [-0.5, 0, 0]}, "
        "{'type': 'sphere', 'radius': 0.2, 'position': [-0.5, 0, 1], 'material': {'opacity': "
        "0.5}}, "
        "{'type': 'mesh', 'positions': [[0, 0, 0], [0.3, 0, 0], [0, 0.3, 0]], "
        "'normals': [[0, 0, 0], [0, 0, 0], [0, 0, 0]], 'indices': [0, 1, 2]}]}");
    for (int i = 0; i < 64 * 64; i++)
        assert_in_range(picture.pixels[4 * i], 120, 255);
}

TEST(faint_layers_add_up_and_every_pixel_is_opaque) {
    Picture sum = render_scene(
        (Shot){0}, "{" FRONT_VIEW ", 'objects': [{'type': 'box', 'repeat': {'count': [1, 1, 200], "
                   "'step': [0, 0, -2]}, 'material': {'shading': 'unlit', 'color': 'white', "
                   "'opacity': 0.002, 'blend': 'add'}}]}");
    assert_color(picture_at(&sum, 32, 32), encoded(VEC3(0.4f, 0.4f, 0.4f)), 1);
    Picture glass = render_scene((Shot){.setting = "quality.antialias=none"},
                                 "{" FRONT_VIEW
                                 ", 'objects': [{'type': 'sphere', 'repeat': {'count': [1, 1, 9], "
                                 "'step': [0, 0, -2]}, 'material': {'opacity': 0.37}}]}");
    for (int i = 0; i < 64 * 64; i++)
        assert_int_equal(sum.pixels[4 * i + 3] & glass.pixels[4 * i + 3], 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_effects_follow_their_equations_in_the_listed_order),
        cmocka_unit_test(strength_tracks_and_schedules_apply),
        cmocka_unit_test(an_effect_that_is_off_draws_nothing),
        cmocka_unit_test(every_byte_survives_every_kind_of_target),
        cmocka_unit_test(night_is_dark_blue_and_pale_but_lamps_stay_bright),
        cmocka_unit_test(edges_stay_smooth_under_effects_however_bright_the_object),
        cmocka_unit_test(tonemap_keeps_hue_and_tells_bright_things_apart),
        cmocka_unit_test(a_fully_fogged_box_is_invisible),
        cmocka_unit_test(bloom_is_round_and_alike_at_any_resolution),
        cmocka_unit_test(a_firework_with_bloom_is_alike_at_360_and_1440_rows),
        cmocka_unit_test(infinite_light_and_zero_normals_leave_no_black_blocks),
        cmocka_unit_test(faint_layers_add_up_and_every_pixel_is_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
