// One scene with most features in it, moved, shrunk, flattened and run for a week.
#include "support/picture.h"

typedef struct {
    double unit, offset; // of its lengths, and from the origin along X and Z
    const char *scale;   // of everything on the floor
} Staging;

static Picture render_staged(Staging staging, double time) {
    double unit = staging.unit;
    return render_scene(
        (Shot){.time = time},
        "{'sky': {'type': 'gradient'}, 'ambient': '#888', 'effects': ['ssao', 'bloom', 'tonemap'],"
        " 'lights': [{'type': 'directional', 'direction': [-5, -6, -3], 'shadows': true}],"
        " 'objects': [{'position': [%f, 0, %f], 'scale': %f,"
        "  'cameras': [{'position': [0, 3, 5], 'look_at': 'floor'}], 'children': ["
        "   {'name': 'floor', 'type': 'box', 'size': [6, 1, 4]},"
        "   {'scale': %s, 'position': [0, 0.6, 0], 'children': ["
        "    {'type': 'sphere', 'position': [-1.5, 0.5, 0],"
        "     'material': {'shading': 'pbr', 'metallic': 1, 'roughness': 0.3}},"
        "    {'type': 'box', 'position': [0, 0.5, 0], 'spin': [0, 30, 0]},"
        "    {'type': 'particles', 'preset': 'sparks', 'position': [2, 0, 0], 'start': %f},"
        "    {'type': 'water', 'size': [20, 20], 'position': [0, -1.6, 0], 'waves': 0,"
        "     'clarity': %f, 'color': '#69c'},"
        "    {'type': 'fog_volume', 'position': [1, 1.5, 0], 'density': %f}]}]}]}",
        staging.offset, staging.offset, unit, staging.scale, time - 3, unit, 1 / unit);
}

TEST(neither_distance_nor_size_nor_age_changes_the_picture) {
    const double week = 7 * 24 * 3600;
    Picture usual = render_staged((Staging){1, 0, "1"}, 3);
    Picture far = render_staged((Staging){1, 1e5, "1"}, 3);
    Picture tiny = render_staged((Staging){1e-3, 0, "1"}, 3);
    Picture old = render_staged((Staging){1, 0, "1"}, week + 3);
    assert_true(picture_psnr(&far, &usual, 1) > 45);
    assert_true(picture_psnr(&old, &usual, 1) > 45);
    assert_true(picture_psnr(&tiny, &usual, 1) > 45);
}

// Nothing in the scene is dark, and a NaN comes out black.
TEST(a_zero_scale_leaves_a_number_in_every_pixel) {
    const char *const scales[] = {"0", "[0, 1, 1]", "[1, 0, 1]", "[1, 0, 0]"};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        Picture picture = render_staged((Staging){1, 0, scales[i]}, 3);
        for (int y = 0; y < picture.height; y++)
            for (int x = 0; x < picture.width; x++)
                assert_true(glms_vec3_max(picture_at(&picture, x, y)) > 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_distance_nor_size_nor_age_changes_the_picture),
        cmocka_unit_test(a_zero_scale_leaves_a_number_in_every_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
