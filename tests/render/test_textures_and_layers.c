#include "support/picture.h"

// The unit plane fills the picture, with north at the top.
#define PLANE_WITH(material)                                                                       \
    "{'background': 'blue', 'cameras': [{'position': [0, 5, 0], 'orthographic': 1}], 'objects': "  \
    "[{'type': 'plane', 'material': {'shading': 'unlit', " material "}}]}"

static const vec3s RED = {{255, 0, 0}}, GREEN = {{0, 255, 0}}, BLUE = {{0, 0, 255}},
                   WHITE = {{255, 255, 255}};

static int write_images(void **state) {
    (void)state;
    scratch_png("quarters.png", 2, 2, 3,
                (uint8_t[]){255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255});
    scratch_png("fading.png", 2, 1, 4, (uint8_t[]){255, 0, 0, 64, 255, 0, 0, 192});
    scratch_png("grey.png", 1, 2, 1, (uint8_t[]){64, 255});
    return 0;
}

TEST(a_texture_is_upright_and_moves_with_its_uv_keys) {
    Picture picture = render_scene(
        (Shot){0}, PLANE_WITH("'texture': {'file': 'quarters.png', 'filter': 'nearest'}"));
    assert_color(picture_at(&picture, 16, 16), RED, 0);
    assert_color(picture_at(&picture, 48, 16), GREEN, 0);
    assert_color(picture_at(&picture, 48, 48), WHITE, 0);
    picture = render_scene((Shot){0},
                           PLANE_WITH("'texture': {'file': 'quarters.png', 'filter': 'nearest'}, "
                                      "'uv_scale': [2, 0.5], 'uv_offset': [0.5, 0.5]"));
    assert_color(picture_at(&picture, 8, 60), GREEN, 0);
    assert_color(picture_at(&picture, 24, 60), RED, 0);
}

TEST(a_textures_alpha_blends_or_cuts) {
    Picture picture = render_scene(
        (Shot){0}, PLANE_WITH("'texture': {'file': 'fading.png', 'filter': 'nearest'}"));
    assert_color(picture_at(&picture, 16, 32), encoded(VEC3(64 / 255.0f, 0, 191 / 255.0f)), 1);
    picture = render_scene(
        (Shot){0},
        PLANE_WITH("'texture': {'file': 'fading.png', 'filter': 'nearest'}, 'cutoff': 0.5"));
    assert_color(picture_at(&picture, 16, 32), BLUE, 0);
    assert_color(picture_at(&picture, 48, 32), RED, 0);
}

TEST(a_mask_is_data_and_is_never_tiled) {
    Picture picture = render_scene(
        (Shot){0}, PLANE_WITH("'color': 'red', 'uv_scale': [7, 7], 'layers': [{'color': "
                              "'lime', 'uv_scale': [3, 3], 'mask': 'grey.png'}]"));
    assert_color(picture_at(&picture, 32, 0), encoded(VEC3(191 / 255.0f, 64 / 255.0f, 0)), 1);
    assert_color(picture_at(&picture, 32, 63), GREEN, 0);
    picture = render_scene(
        (Shot){0},
        PLANE_WITH("'color': 'black', 'layers': [{'color': 'white', 'mask': 'fading.png'}]"));
    assert_color(picture_at(&picture, 63, 32), encoded(glms_vec3_broadcast(192 / 255.0f)), 1);
}

TEST(layers_go_on_in_order_each_at_its_own_scale) {
    Picture picture = render_scene(
        (Shot){0},
        PLANE_WITH("'color': 'black', 'layers': [{'texture': {'file': 'quarters.png', 'filter': "
                   "'nearest'}, 'uv_scale': [2, 2]}, {'color': 'blue', 'opacity': 0.25}]"));
    assert_color(picture_at(&picture, 24, 8), encoded(VEC3(0, 0.75f, 0.25f)), 1);
    assert_color(picture_at(&picture, 40, 40), encoded(VEC3(0.75f, 0, 0.25f)), 1);
}

TEST(layers_follow_height_and_slope) {
    Picture picture = render_scene(
        (Shot){.width = 100, .height = 100},
        "{'cameras': [{'position': [0, 10, 5], 'target': [0, 10, 0], 'orthographic': 2}], "
        "'objects': [{'type':"
        "'sphere', 'radius': 1, 'position': [0, 10, 0], 'material': {'shading': 'unlit', 'color': "
        "'red', 'layers': ["
        "{'color': 'lime', 'height': [9.4, 9.8]}, {'color': 'white', 'slope': [0, 40]}]}}]}");
    assert_color(picture_at(&picture, 50, 1), WHITE, 0);  // 14 degrees from level
    assert_color(picture_at(&picture, 50, 25), RED, 0);   // 60 degrees
    assert_color(picture_at(&picture, 50, 70), GREEN, 0); // 9.6 metres up
    assert_color(picture_at(&picture, 50, 90), RED, 0);
}

TEST(reflect_mixes_in_the_mirrored_sky_before_emission) {
    const uint8_t faces[] = {255, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0};
    scratch_png("green_above.png", 6, 1, 3, faces);
    Picture picture =
        render_scene((Shot){0}, "{'sky': {'image': 'green_above.png'}, 'cameras': [{'position': "
                                "[0, 5, 0], 'orthographic': 1}],"
                                "'objects': [{'type': 'plane', 'material': {'shading': 'unlit', "
                                "'color': 'red', 'reflect': 0.25,"
                                "'emissive': 'blue', 'emissive_intensity': 0.5}}]}");
    assert_color(picture_at(&picture, 32, 32), encoded(VEC3(0.75f, 0.25f, 0.5f)), 1);
    picture = render_scene((Shot){0}, PLANE_WITH("'color': 'red', 'reflect': 0.25"));
    assert_color(picture_at(&picture, 32, 32), encoded(VEC3(0.75f, 0, 0.25f)), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_upright_and_moves_with_its_uv_keys),
        cmocka_unit_test(a_textures_alpha_blends_or_cuts),
        cmocka_unit_test(a_mask_is_data_and_is_never_tiled),
        cmocka_unit_test(layers_go_on_in_order_each_at_its_own_scale),
        cmocka_unit_test(layers_follow_height_and_slope),
        cmocka_unit_test(reflect_mixes_in_the_mirrored_sky_before_emission),
    };
    return cmocka_run_group_tests(tests, write_images, NULL);
}
