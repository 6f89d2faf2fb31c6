// Depth and id files, read as docs/views.md tells people to.
#include "support/program.h"
#include "support/scene_text.h"

#include <math.h>
#include <stb_image.h>

enum { WIDTH = 96, HEIGHT = 64 };

// To be released with stbi_image_free.
static uint16_t *render_view(const char *view, int wanted_channels, const cJSON **stats) {
    *stats = json_parse(
        assert_quiet_success(run_diorama("render", "scene.json", "--size", "96x64", "--view", view,
                                         "-o", "out.png", "--stats", "-")));
    int width, height, channels;
    assert_true(stbi_is_16_bit(scratch_path("out.png")));
    uint16_t *samples = stbi_load_16(scratch_path("out.png"), &width, &height, &channels, 0);
    assert_true(width == WIDTH && height == HEIGHT && channels == wanted_channels);
    return samples;
}

static double entry(const cJSON *stats, const char *matrix, int index) {
    return json_number(stats, formatted("camera.%s.%d", matrix, index));
}

static void to_world(const cJSON *stats, int column, int row, double depth, double point[3]) {
    double w = entry(stats, "projection", 15) == 1 ? 1 : depth;
    double seen[] = {(2 * (column + 0.5) / WIDTH - 1) * w / entry(stats, "projection", 0),
                     (1 - 2 * (row + 0.5) / HEIGHT) * w / entry(stats, "projection", 5), -depth};
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = 0;
        for (int i = 0; i < 3; i++)
            point[axis] +=
                entry(stats, "view", 4 * axis + i) * (seen[i] - entry(stats, "view", 12 + i));
    }
}

static void check_points_on_box_and_floor(const char *lens) {
    scratch_scene(
        "scene.json",
        formatted("{`objects`: [{`name`: `floor`, `type`: `plane`, `size`: [8, 8]},"
                  " {`name`: `crate`, `type`: `box`, `size`: [2, 2, 2], `position`: [1, 1, 0]}],"
                  " `fog`: {}, `effects`: [`blur`], `cameras`: [{`position`: [5, 4, 6], %s}]}",
                  lens));
    const cJSON *stats, *id_stats;
    uint16_t *depths = render_view("depth", 1, &stats), *ids = render_view("id", 1, &id_stats);
    assert_string_equal(json_at(id_stats, "ids")->child->valuestring, "floor");
    assert_string_equal(cJSON_GetObjectItem(json_at(id_stats, "ids"), "2")->valuestring, "crate");
    int counts[3] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i += 5) {
        assert_in_range(ids[i], 0, 2);
        counts[ids[i]]++;
        assert_int_equal(depths[i] == 0, ids[i] == 0);
        double p[3];
        to_world(stats, i % WIDTH, i / WIDTH, depths[i] * json_number(stats, "depth_scale"), p);
        if (ids[i] == 1)
            assert_near(p[1], 0, 1e-3);
        if (ids[i] == 2)
            assert_near(fmax(fmax(fabs(p[0] - 1), fabs(p[1] - 1)), fabs(p[2])), 1, 1e-3);
    }
    assert_true(counts[0] > 40 && counts[1] > 40 && counts[2] > 40);
    stbi_image_free(depths);
    stbi_image_free(ids);
}

TEST(depth_turns_back_into_points_on_the_objects_that_the_ids_name) {
    check_points_on_box_and_floor("`fov`: 50");
    check_points_on_box_and_floor("`orthographic`: 8, `far`: 30");
}

TEST(ids_past_16_bits_go_on_in_green) {
    scratch_scene("scene.json",
                  "{`objects`: [{`name`: `row`, `children`: [{`type`: `box`, `repeat`: {`count`:"
                  " [70000, 1, 1], `step`: [2, 0, 0]}}]}], `cameras`: [{`position`: [139998, 0, 2],"
                  " `target`: [139998, 0, 0], `fov`: 20}]}");
    const cJSON *stats;
    uint16_t *ids = render_view("id", 3, &stats);
    const uint16_t *middle = ids + (size_t)3 * (HEIGHT / 2 * WIDTH + WIDTH / 2);
    assert_int_equal(middle[0] + 65536 * middle[1], 70000);
    assert_near(json_number(stats, "id_channels"), 3, 0);
    const cJSON *name = json_at(stats, "ids")->child;
    assert_string_equal(name->string, "70000");
    assert_string_equal(name->valuestring, "row/box[0]/69999");
    stbi_image_free(ids);
}

TEST(only_a_png_holds_alpha_or_values) {
    scratch_scene("scene.json", "{`size`: [8, 8]}");
    assert_failure(run_diorama("render", "scene.json", "--transparent", "-o", "a.jpg"), 2, ".png");
    assert_failure(run_diorama("render", "scene.json", "--view", "id", "-o", "a.jpg"), 2, ".png");
    assert_failure(run_diorama("render", "scene.json", "--view", "x", "-o", "a.png"), 2,
                   "overdraw");
    assert_quiet_success(run_diorama("render", "scene.json", "--transparent", "-o", "a.png"));
    int width, height, channels;
    uint8_t *pixels = stbi_load(scratch_path("a.png"), &width, &height, &channels, 4);
    assert_int_equal(pixels[3], 0);
    stbi_image_free(pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_turns_back_into_points_on_the_objects_that_the_ids_name),
        cmocka_unit_test(ids_past_16_bits_go_on_in_green),
        cmocka_unit_test(only_a_png_holds_alpha_or_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
