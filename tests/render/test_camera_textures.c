#include "support/picture.h"

// The screen fills the picture. The other camera looks at a red ball, up and to its right.
#define STUDIO(texture)                                                                            \
    "{'background': 'blue', 'objects': [{'name': 'screen', 'type': 'plane', 'size': [2, 2],"       \
    "'rotation': [90, 0, 0], 'material': {'shading': 'unlit', 'texture': " texture "}},"           \
    "{'type': 'sphere', 'position': [102, 1, -4], 'material': {'shading': 'unlit', 'color': "      \
    "'red'}}],"                                                                                    \
    "'cameras': [{'name': 'front', 'position': [0, 0, 1], 'fov': 90},"                             \
    "{'name': 'other', 'position': [100, 0, 0], 'target': [100, 0, -1], 'fov': 90}]}"

TEST(it_shows_the_cameras_picture_upright) {
    Picture picture = render_scene((Shot){0}, STUDIO("{'camera': 'other', 'size': [64, 64]}"));
    assert_color(picture_at(&picture, 48, 24), VEC3(255, 0, 0), 0);
    Picture direct = render_scene((Shot){.camera = "other"}, STUDIO("null"));
    assert_int_equal(count_differing_pixels(&picture, &direct, 2), 0);
}

TEST(users_shaders_read_it_upright_too) {
    scratch_text("show.glsl", "uniform sampler2D seen;\n"
                              "vec4 effect(vec2 uv) { return texture(seen, uv); }\n");
    Picture picture = render_scene(
        (Shot){0},
        "{'background': '#336699', 'objects': [{'type': 'sphere', 'position': [102, 1, -4],"
        "'material': {'shading': 'unlit', 'color': 'red'}}], 'cameras': [{'position': [0, 0, 1]},"
        "{'name': 'other', 'position': [100, 0, 0], 'target': [100, 0, -1], 'fov': 90}],"
        "'effects': [{'type': 'custom', 'shader': 'show.glsl', 'uniforms': {'seen': {'camera': "
        "'other'}}}]}");
    assert_color(picture_at(&picture, 48, 24), VEC3(255, 0, 0), 1);
    assert_color(picture_at(&picture, 48, 40), VEC3(0x33, 0x66, 0x99), 1);
}

TEST(its_size_sets_the_cameras_shape) {
    Picture picture = render_scene((Shot){0}, STUDIO("{'camera': 'other', 'size': [128, 64]}"));
    assert_color(picture_at(&picture, 40, 24), VEC3(255, 0, 0), 2);
    assert_color(picture_at(&picture, 48, 24), VEC3(0, 0, 255), 0);
}

TEST(a_screen_that_sees_itself_is_black_there) {
    Picture picture = render_scene((Shot){.setting = "cameras.front.position=[0,0,2]"},
                                   STUDIO("{'camera': 'front'}"));
    assert_color(picture_at(&picture, 32, 32), VEC3(0, 0, 0), 0);
    assert_color(picture_at(&picture, 32, 20), VEC3(0, 0, 255), 0);
}

TEST(it_is_drawn_only_when_in_sight) {
    Picture picture = render_scene((Shot){.camera = "other"}, STUDIO("{'camera': 'front'}"));
    for (size_t i = 0; i < picture.counters.pass_count; i++)
        assert_string_not_equal(picture.counters.passes[i].name, "camera textures");
}

// The screen is over the top of the picture, and its reflection is met at 80 degrees.
TEST(it_shows_in_water_that_alone_sees_it) {
    Picture picture =
        render_scene((Shot){.width = 65, .height = 65},
                     "{'lights': [], 'ambient': 'black', 'objects': [{'type': 'water', 'waves': 0},"
                     "{'type': 'box', 'position': [0, 1.763, -10], 'material': {'shading': "
                     "'unlit', 'texture': {'camera': 'up'}}},"
                     "{'type': 'box', 'size': [9, 1, 9], 'position': [0, 22, 0], 'material': "
                     "{'shading': 'unlit', 'color': 'red'}}],"
                     "'cameras': [{'position': [0, 1.763, 10], 'fov': 5}, {'name': 'up', "
                     "'position': [0, 20, 0], 'target': [0, 30, 0]}]}");
    assert_color(picture_at(&picture, 32, 32), encoded(VEC3(0.348f, 0, 0)), 2);
}

// Shadow maps grow with the picture, so this camera's are smaller than those of the one in front.
TEST(its_shadows_are_its_own) {
    static const char scene[] =
        "{'lights': [{'type': 'directional', 'direction': [-1, -1, -0.3], 'shadows': true}],"
        "'objects': [{'type': 'plane', 'size': [10, 10]}, {'type': 'box', 'position': [0, 1, 0]},"
        "{'type': 'plane', 'size': [2, 2], 'position': [0, -3, 0], 'rotation': [90, 0, 0],"
        "'material': {'shading': 'unlit', 'texture': {'camera': 'other', 'size': [256, 256]}}}],"
        "'cameras': [{'position': [0, -3, 1], 'target': [0, -3, 0], 'fov': 90},"
        "{'name': 'other', 'position': [0, 5, 6], 'target': [0, 0, 0]}]}";
    Picture shown = render_scene((Shot){.width = 512, .height = 512}, scene);
    Picture direct = render_scene((Shot){.width = 512, .height = 512, .camera = "other"}, scene);
    assert_true(picture_psnr(&shown, &direct, 8) > 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_the_cameras_picture_upright),
        cmocka_unit_test(users_shaders_read_it_upright_too),
        cmocka_unit_test(its_size_sets_the_cameras_shape),
        cmocka_unit_test(a_screen_that_sees_itself_is_black_there),
        cmocka_unit_test(it_is_drawn_only_when_in_sight),
        cmocka_unit_test(it_shows_in_water_that_alone_sees_it),
        cmocka_unit_test(its_shadows_are_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
