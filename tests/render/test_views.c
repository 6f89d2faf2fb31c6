#include "support/picture.h"
#include "support/scene_text.h"

#define FRONT "'cameras': [{'position': [0, 0, 10], 'orthographic': 8}]"
#define FACING "'type': 'plane', 'rotation': [90, 0, 0]"

TEST(flat_and_gouraud_are_what_those_materials_give) {
    static const char scene[] = "{'objects': [{'type': 'sphere', 'subdivisions': 1, 'material': "
                                "{'shading': '%s', 'specular': 'white'}}]}";
    const char *names[] = {"flat", "gouraud"};
    Picture smooth = render_scene((Shot){0}, scene, "phong");
    for (int i = 0; i < 2; i++) {
        Picture viewed = render_scene((Shot){.view = DIORAMA_VIEW_FLAT + i}, scene, "phong");
        Picture made = render_scene((Shot){0}, scene, names[i]);
        assert_int_equal(count_differing_pixels(&viewed, &made, 0), 0);
        assert_true(count_differing_pixels(&viewed, &smooth, 4) > 20);
    }
}

TEST(normals_are_the_worlds_without_effects) {
    Picture picture = render_scene((Shot){.view = DIORAMA_VIEW_NORMALS},
                                   "{'objects': [{'type': 'plane', 'size': [4, 4], 'rotation': "
                                   "[60, 0, 0]}], 'fog': {}, 'effects': ['negative'], " FRONT "}");
    assert_color(picture_at(&picture, 32, 32), VEC3(127.5f, 191.25f, 237.9f), 0.6f);
    assert_color(picture_at(&picture, 1, 1), VEC3(0, 0, 0), 0);
}

TEST(depth_runs_along_the_axis_and_ignores_fog) {
    Picture picture =
        render_scene((Shot){.view = DIORAMA_VIEW_DEPTH},
                     "{'objects': [{'type': 'plane', 'size': [400, 400]}], 'fog': {'density': 5},"
                     " 'cameras': [{'position': [0, 2, 0], 'target': [0, 2, -1], 'fov': 90}]}");
    for (int y = 34; y < 64; y += 3)
        for (int x = 0; x < 64; x += 21)
            assert_near(value_at(&picture, x, y) * (y + 0.5 - 32) / 32, 2, 0.004);
    assert_near(value_at(&picture, 5, 5), 0, 0);
}

TEST(holes_and_light_are_not_surfaces_but_glass_water_and_terrain_are) {
    scratch_png("half.png", 2, 1, 4, (uint8_t[]){255, 255, 255, 255, 255, 255, 255, 0});
    static const char scene[] =
        "{'objects': [{" FACING ", 'size': [8, 8], 'position': [0, 0, 1], 'material': %s},"
        " {" FACING ", 'size': [8, 8]}], " FRONT "}";
    const struct {
        const char *material;
        float left, right;
    } cases[] = {{"{'texture': 'half.png', 'cutoff': 0.5}", 1, 2},
                 {"{'texture': 'half.png', 'opacity': 0.2}", 1, 2},
                 {"{'opacity': 0.1}", 1, 1},
                 {"{'opacity': 0}", 2, 2},
                 {"{'blend': 'add'}", 2, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Picture ids = render_scene((Shot){.view = DIORAMA_VIEW_ID}, scene, cases[i].material);
        assert_near(value_at(&ids, 16, 32), cases[i].left, 0);
        assert_near(value_at(&ids, 48, 32), cases[i].right, 0);
    }
    scratch_png("level.png", 2, 2, 1, (uint8_t[4]){0});
    const char *shore = "{'objects': [{'type': 'water', 'size': [4, 8], 'position': [2, 1, 0]},"
                        " {'type': 'terrain', 'heightmap': 'level.png'}],"
                        " 'cameras': [{'position': [0, 10, 0], 'orthographic': 8}]}";
    Picture ids = render_scene((Shot){.view = DIORAMA_VIEW_ID}, "%s", shore);
    Picture depths = render_scene((Shot){.view = DIORAMA_VIEW_DEPTH}, "%s", shore);
    assert_true(value_at(&ids, 48, 32) == 1 && value_at(&ids, 16, 32) == 2);
    assert_near(value_at(&depths, 48, 32), 9, 1e-4);
    assert_near(value_at(&depths, 16, 32), 10, 1e-4);
}

TEST(ids_follow_the_file_whatever_is_switched_off_or_coloured) {
    static const char scene[] =
        "{'objects': [{'type': 'box', 'position': [0, 3, 0], 'during': [0, 1]},"
        " {'type': 'text', 'text': '█Ж', 'position': [0, -3, 0]},"
        " {'type': 'sphere', 'position': [-3, 0, 0], 'repeat': {'count': [3, 1, 1], 'step': [2, 0, "
        "0]}},"
        " {'type': 'mesh', 'positions': [[2, -1, 0], [4, -1, 0], [3, 1, 0]],"
        "  'colors': ['red', 'black', 'blue']}], " FRONT "}";
    for (int time = 0; time <= 1; time++) {
        Picture ids = render_scene((Shot){.time = time, .view = DIORAMA_VIEW_ID}, "%s", scene);
        assert_near(value_at(&ids, 32, 8), time ? 0 : 1, 0);
        for (int i = 0; i < 4; i++)
            assert_near(value_at(&ids, 8 + 16 * i, 32), 3 + i, 0);
        for (int i = 48 * 64; i < 64 * 64; i++) // the text has two parts
            assert_true(ids.values[i] == 0 || ids.values[i] == 2);
        assert_near(value_at(&ids, 28, 56), 2, 0);
    }
}

TEST(overdraw_counts_each_write) {
    Picture picture =
        render_scene((Shot){.view = DIORAMA_VIEW_OVERDRAW},
                     "{'objects': [{" FACING ", 'size': [6, 6]}, {" FACING
                     ", 'size': [2, 2], 'position': [0, 0, 1],"
                     " 'material': {'opacity': 0.5}, 'repeat': {'count': [1, 1, 2]}}], " FRONT "}");
    assert_color(picture_at(&picture, 2, 2), VEC3(0, 0, 0), 0);
    assert_color(picture_at(&picture, 14, 14), VEC3(0x20, 0x30, 0x80), 0);
    assert_color(picture_at(&picture, 32, 30), VEC3(0x40, 0xc0, 0x50), 0);
}

TEST(a_wireframe_shows_only_the_edges_in_sight) {
    Picture picture = render_scene((Shot){.view = DIORAMA_VIEW_WIREFRAME},
                                   "{'objects': [{" FACING ", 'size': [6, 6]}, {" FACING
                                   ", 'size': [1, 1], 'position': "
                                   "[0, 1.5, -1], 'material': {'opacity': 0.5}}], " FRONT "}");
    assert_true(picture_at(&picture, 8, 32).g > 100);
    for (int x = 24; x < 40; x++)
        assert_color(picture_at(&picture, x, 18), VEC3(0, 0, 0), 0);
}

TEST(detail_is_red_at_its_finest) {
    static const char scene[] =
        "{'objects': [{'type': 'torus', 'rotation': [90, 0, 0], 'scale': 3}], " FRONT "}";
    Picture coarse = render_scene((Shot){.view = DIORAMA_VIEW_DETAIL}, "%s", scene);
    Picture fine =
        render_scene((Shot){.view = DIORAMA_VIEW_DETAIL, .reference = true}, "%s", scene);
    vec3s at_distance = picture_at(&coarse, 44, 32), at_full = picture_at(&fine, 44, 32);
    assert_true(at_full.r > 2 * at_full.g && at_distance.r < 2 * at_distance.g);
}

TEST(frozen_culling_keeps_what_the_first_frame_saw_in_its_place) {
    OpenScene open = open_scene_file(
        scratch_scene(
            "two.json",
            "{`objects`: [{`type`: `box`, `repeat`: {`count`: [2, 1, 1], `step`: [6, 0, 0]},"
            " `material`: {`shading`: `unlit`, `color`: `blue`}}], `cameras`: ["
            " {`position`: [0, 0, 5], `orthographic`: 3},"
            " {`position`: [3, 0, 9], `target`: [3, 0, 0], `orthographic`: 8}]}"),
        NULL);
    render_open_scene((Shot){.freeze_culling = true}, open);
    Picture frozen = render_open_scene((Shot){.freeze_culling = true, .camera = "2"}, open);
    Picture thawed = render_open_scene((Shot){0}, open);
    close_scene(open);
    assert_color(picture_at(&frozen, 8, 32), VEC3(0, 0, 255), 0);
    assert_color(picture_at(&frozen, 56, 32), VEC3(0, 0, 0), 0);
    assert_color(picture_at(&thawed, 56, 32), VEC3(0, 0, 255), 0);
    assert_true(picture_at(&frozen, 20, 32).r > 50); // the frustum's side, at x = 1.5
}

TEST(guides_show_bounds_and_axes) {
    static const char scene[] =
        "{'objects': [{'type': 'box', 'size': [4.5, 1, 4.5], 'position': [0, -3, 0]}],"
        " 'cameras': [{'position': [0, 5, 0], 'orthographic': 8}]}";
    Shot shot = {.width = 720, .height = 720, .show_bounds = true, .show_grid = true};
    Picture picture = render_scene(shot, "%s", scene);
    vec3s corner = picture_at(&picture, 157, 200), x = picture_at(&picture, 20, 360);
    assert_true(corner.g > 180 && corner.g > 1.5f * corner.r);
    assert_true(x.r > 200 && x.b < 100);
    assert_true(picture_at(&picture, 360, 20).b > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_and_gouraud_are_what_those_materials_give),
        cmocka_unit_test(normals_are_the_worlds_without_effects),
        cmocka_unit_test(depth_runs_along_the_axis_and_ignores_fog),
        cmocka_unit_test(holes_and_light_are_not_surfaces_but_glass_water_and_terrain_are),
        cmocka_unit_test(ids_follow_the_file_whatever_is_switched_off_or_coloured),
        cmocka_unit_test(overdraw_counts_each_write),
        cmocka_unit_test(a_wireframe_shows_only_the_edges_in_sight),
        cmocka_unit_test(detail_is_red_at_its_finest),
        cmocka_unit_test(frozen_culling_keeps_what_the_first_frame_saw_in_its_place),
        cmocka_unit_test(guides_show_bounds_and_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
