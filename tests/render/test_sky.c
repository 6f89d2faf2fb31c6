#include "support/picture.h"

#include "base/color.h"
#include "base/memory.h"

#include <stb_image_write.h>

#define LOOKING(target) "'cameras': [{'position': [0, 0, 0], 'fov': 90, 'target': " target "}]"
#define GRADIENT                                                                                   \
    "'type': 'gradient', 'zenith': '#204080', 'horizon': '#c0a080', 'ground': '#402010'"
#define STARS "'sky': {'type': 'gradient', 'stars': 1, 'zenith': 'black', 'horizon': 'black'}"

static vec3s light_towards(vec3s direction) {
    return glms_vec3_adds(glms_vec3_scale(glms_vec3_normalize(direction), 0.4f), 0.5f);
}

// Painted with its own directions, with north in the middle and east to the right of that.
static void paint_panorama(void) {
    enum { WIDTH = 128, HEIGHT = 64 };
    static vec3s light[HEIGHT][WIDTH];
    static uint8_t bytes[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float east = (2 * x + 1 - WIDTH) * GLM_PIf / WIDTH,
                  down = (y + 0.5f) * GLM_PIf / HEIGHT;
            light[y][x] =
                light_towards(VEC3(sinf(east) * sinf(down), cosf(down), -cosf(east) * sinf(down)));
            for (int i = 0; i < 3; i++)
                bytes[y][x][i] = (uint8_t)lroundf(encoded(light[y][x]).raw[i]);
        }
    }
    scratch_png("sky.png", WIDTH, HEIGHT, 3, &bytes[0][0][0]);
    assert_true(stbi_write_hdr(scratch_path("sky.hdr"), WIDTH, HEIGHT, 3, (float *)light));
}

// `right` and `up` reach the picture's edges from `forward`.
static void assert_view(Picture picture, vec3s forward, vec3s right, vec3s up, float intensity) {
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64;
        vec3s ray = glms_vec3_muladds(right, (x - 31.5f) / 32, forward);
        ray = glms_vec3_muladds(up, (31.5f - y) / 32, ray);
        assert_color(picture_at(&picture, x, y),
                     encoded(glms_vec3_scale(light_towards(ray), intensity)), 3);
    }
}

TEST(an_image_is_seen_unmirrored_with_no_seam_at_its_wrap_or_poles) {
    paint_panorama();
    const vec3s east = {{1, 0, 0}}, up = {{0, 1, 0}}, north = {{0, 0, -1}};
    const vec3s west = {{-1, 0, 0}}, down = {{0, -1, 0}}, south = {{0, 0, 1}};
    const vec3s views[][3] = {{north, east, up},
                              {east, south, up},
                              {south, west, up},
                              {down, east, north},
                              {up, east, south}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        vec3s ahead = views[i][0];
        assert_view(render_scene((Shot){0},
                                 "{'sky': {'image': 'sky.png'}, " LOOKING("[%g, %g, %g]") "}",
                                 ahead.x, ahead.y, ahead.z),
                    ahead, views[i][1], views[i][2], 1);
    }
}

TEST(a_sky_turns_as_an_object_does_and_takes_its_intensity) {
    paint_panorama();
    // A quarter turn brings its north round to the west.
    assert_view(render_scene((Shot){0}, "{'sky': {'image': 'sky.hdr', 'rotation': 90, "
                                        "'intensity': 0.5}, " LOOKING("[-1, 0, 0]") "}"),
                VEC3(0, 0, -1), VEC3(1, 0, 0), VEC3(0, 1, 0), 0.5f);
}

TEST(an_orthographic_camera_sees_the_usual_sky_behind_the_objects) {
    const char *camera = "'cameras': [{'position': [0, 0, 5]}]";
    Shot flat = {.setting = "cameras.0.orthographic=40"};
    Picture usual = render_scene((Shot){0}, "{'sky': {" GRADIENT "}, %s}", camera);
    Picture picture = render_scene(flat,
                                   "{'sky': {" GRADIENT "}, %s, 'objects': [{'type': 'box', "
                                   "'size': [5, 5, 1], 'material': {'shading': 'unlit'}}]}",
                                   camera);
    assert_int_equal(count_differing_pixels(&picture, &usual, 1), 8 * 8);
}

TEST(a_gradient_has_its_three_colours_and_no_bands) {
    const struct {
        const char *target;
        vec3s color;
    } views[] = {{"[0, 1, 0]", {{0x20, 0x40, 0x80}}},
                 {"[0, 0, -1]", {{0xc0, 0xa0, 0x80}}},
                 {"[0, -1, 0]", {{0x40, 0x20, 0x10}}}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        Picture picture =
            render_scene((Shot){.width = 65, .height = 65},
                         "{'sky': {" GRADIENT "}, " LOOKING("%s") "}", views[i].target);
        assert_color(picture_at(&picture, 32, 32), views[i].color, 1);
    }
    // Across this narrow view the red changes by a few steps; each row's mean follows it smoothly.
    Picture narrow = render_scene((Shot){.width = 128, .height = 128, .setting = "cameras.0.fov=5"},
                                  "{'sky': {" GRADIENT "}, " LOOKING("[0, 1, -1]") "}");
    double means[128] = {0};
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++)
            means[y] += picture_at(&narrow, x, y).r / 128;
    assert_true(means[127] - means[0] > 2);
    for (int y = 1; y < 128; y++)
        assert_near(means[y], means[y - 1], 0.3);
}

TEST(fog_melts_into_the_horizon_and_leaves_the_zenith) {
    const char *scene = "'sky': {" GRADIENT "}, 'fog': {'color': '#60a060'}";
    Picture level = render_scene((Shot){0}, "{%s, " LOOKING("[0, 0, -1]") "}", scene);
    for (int y = 31; y < 64; y++)
        assert_color(picture_at(&level, 32, y), VEC3(0x60, 0xa0, 0x60), 1);
    for (int y = 0; y < 32; y++)
        assert_color(picture_at(&level, 32, y), picture_at(&level, 32, y + 1), 10);
    Picture above = render_scene((Shot){0}, "{%s, " LOOKING("[0, 1, 0]") "}", scene);
    assert_color(picture_at(&above, 32, 32), VEC3(0x20, 0x40, 0x80), 1);
    Picture clear =
        render_scene((Shot){.setting = "fog.density=0"}, "{%s, " LOOKING("[0, -1, 0]") "}", scene);
    assert_color(picture_at(&clear, 32, 32), VEC3(0x40, 0x20, 0x10), 1);
}

static double starlight(int size, double tilt) {
    Picture picture = render_scene((Shot){.width = size, .height = size},
                                   "{" STARS ", " LOOKING("[0, 1, %g]") "}", tilt);
    double total = 0;
    for (int i = 0; i < size * size; i++)
        total += srgb_to_linear(picture.pixels[4 * i + 1] / 255.0f);
    return total / (size * size);
}

TEST(stars_give_the_same_light_at_any_resolution_and_as_the_camera_moves) {
    double usual = starlight(360, -0.1);
    assert_true(usual > 1e-4);
    assert_near(starlight(360, -0.103) / usual, 1, 0.02);
    assert_near(starlight(720, -0.1) / usual, 1, 0.15);
}

TEST(stars_are_behind_everything) {
    Picture picture = render_scene(
        (Shot){.width = 360, .height = 360},
        "{" STARS
        ", " LOOKING("[0, 1, 0]") ", 'objects': [{'type': 'box', 'size': [1e5, 1, 1e5], "
                                  "'position': [0, 1e4, 0], 'material': {'color': 'black'}}]}");
    for (int i = 0; i < 360 * 360; i++)
        assert_int_equal(picture.pixels[4 * i], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_seen_unmirrored_with_no_seam_at_its_wrap_or_poles),
        cmocka_unit_test(a_sky_turns_as_an_object_does_and_takes_its_intensity),
        cmocka_unit_test(an_orthographic_camera_sees_the_usual_sky_behind_the_objects),
        cmocka_unit_test(a_gradient_has_its_three_colours_and_no_bands),
        cmocka_unit_test(fog_melts_into_the_horizon_and_leaves_the_zenith),
        cmocka_unit_test(stars_give_the_same_light_at_any_resolution_and_as_the_camera_moves),
        cmocka_unit_test(stars_are_behind_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
