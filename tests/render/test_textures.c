#include "support/picture.h"

#include "base/random.h"

// The texture fills the picture, on a blue background.
static Picture render_wall(const char *material) {
    return render_scene(
        (Shot){0},
        "{'background': 'blue', 'cameras': [{'position': [0, 0, 5], 'orthographic': 1}], "
        "'objects': [{'type': 'box', 'material': {'shading': 'unlit', %s}}]}",
        material);
}

TEST(a_distant_checker_is_half_as_bright_in_linear_light) {
    scratch_png("checker.png", 2, 2, 1, (uint8_t[]){255, 0, 0, 255});
    Picture picture = render_wall("'texture': 'checker.png', 'uv_scale': [333, 333]");
    for (int x = 0; x < 64; x++)
        assert_color(picture_at(&picture, x, x / 2), encoded(VEC3(0.5f, 0.5f, 0.5f)), 1);
}

TEST(wrap_and_filter_are_obeyed) {
    scratch_png("pair.png", 2, 1, 1, (uint8_t[]){40, 200});
    const struct {
        const char *material;
        float quarters[4];
    } cases[] = {
#define WRAPPED(wrap)                                                                              \
    "'uv_scale': [2, 1], 'texture': {'file': 'pair.png', 'filter': 'nearest', 'wrap': '" wrap "'}"
        {WRAPPED("repeat"), {40, 200, 40, 200}},
        {WRAPPED("mirror"), {40, 200, 200, 40}},
        {WRAPPED("clamp"), {40, 200, 200, 200}},
    };
    for (int i = 0; i < 3; i++) {
        Picture picture = render_wall(cases[i].material);
        for (int x = 0; x < 64; x++)
            assert_near(picture_at(&picture, x, 32).r, cases[i].quarters[x / 16], 0);
    }
}

TEST(transparent_texels_leave_no_dark_fringe) {
    scratch_png("edge.png", 2, 1, 4, (uint8_t[]){255, 0, 255, 255, 0, 0, 0, 0});
    Picture picture = render_wall("'texture': 'edge.png'");
    for (int x = 0; x < 64; x++) // magenta over blue is fully blue, however they are mixed
        assert_near(picture_at(&picture, x, 32).b, 255, 1);
    assert_in_range(picture_at(&picture, 32, 32).r, 170, 200);
}

TEST(distant_leaves_do_not_thin_out) {
    enum { SIZE = 512 };
    static uint8_t leaves[SIZE * SIZE][2];
    Random random = {1};
    for (int i = 0; i < SIZE * SIZE; i++) {
        leaves[i][0] = 255;
        leaves[i][1] = random_between(&random, 0, 1) < 0.3f ? 255 : 0;
    }
    scratch_png("leaves.png", SIZE, SIZE, 2, leaves[0]);
    Picture picture = render_wall("'texture': 'leaves.png', 'cutoff': 0.5");
    double covered = 0;
    for (int i = 0; i < 64 * 64; i++)
        covered += picture.pixels[4 * i] > 128;
    assert_near(covered / (64 * 64), 0.33, 0.07);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_checker_is_half_as_bright_in_linear_light),
        cmocka_unit_test(wrap_and_filter_are_obeyed),
        cmocka_unit_test(transparent_texels_leave_no_dark_fringe),
        cmocka_unit_test(distant_leaves_do_not_thin_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
