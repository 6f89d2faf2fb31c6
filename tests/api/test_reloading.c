#include "support/picture.h"

#include "api/handles.h"
#include "asset/image.h"

#include <stdio.h>

#define TEXTURED "{\"include\": \"part.json\", \"cameras\": [{\"position\": [0, 2, 0]}]}"
#define PART(color)                                                                                \
    "{\"objects\": [{\"type\": \"plane\", \"material\": {\"shading\": \"unlit\", \"color\": "      \
    "\"" color "\", \"texture\": \"paint.png\"}}]}"

static void paint(uint8_t red, uint8_t green, uint8_t blue) {
    scratch_png("paint.png", 1, 1, 3, (uint8_t[]){red, green, blue});
}

static vec3s middle(OpenScene open) {
    Picture picture = render_open_scene((Shot){0}, open);
    return picture_at(&picture, 32, 32);
}

// Reloads because the last report says that it is time, and returns the new report.
static DioramaReport *reload(OpenScene open, DioramaReport *last, bool should_succeed) {
    assert_true(diorama_report_is_outdated(last));
    if (last != open.report)
        diorama_report_destroy(last);
    DioramaReport *report = diorama_report_create();
    assert_int_equal(diorama_scene_reload(open.scene, NULL, report), should_succeed);
    assert_false(diorama_report_is_outdated(report));
    return report;
}

TEST(the_last_good_scene_stays_and_then_recovers) {
    paint(255, 255, 0);
    scratch_text("part.json", PART("red"));
    OpenScene open = open_scene_file(scratch_text("scene.json", TEXTURED), NULL);
    assert_false(diorama_report_is_outdated(open.report));
    const Image *image = open.scene->authored->textures.items[0]->image;

    scratch_text("part.json", PART("lime"));
    DioramaReport *report = reload(open, open.report, true);
    assert_color(middle(open), VEC3(0, 255, 0), 0);
    assert_ptr_equal(open.scene->authored->textures.items[0]->image, image);

    scratch_text("part.json", "{\"objects\": [");
    report = reload(open, report, false);
    assert_color(middle(open), VEC3(0, 255, 0), 0);
    scratch_text("part.json", PART("white"));
    report = reload(open, report, true);
    assert_color(middle(open), VEC3(255, 255, 0), 0);

    remove(scratch_path("paint.png"));
    report = reload(open, report, false);
    assert_color(middle(open), VEC3(255, 255, 0), 0);
    paint(0, 0, 255);
    diorama_report_destroy(reload(open, report, true));
    assert_color(middle(open), VEC3(0, 0, 255), 0);
    close_scene(open);
}

TEST(a_model_is_read_again_when_its_library_or_texture_changes) {
    paint(255, 0, 0);
    scratch_text("tile.mtl", "newmtl a\nKd 1 1 1\nmap_Kd paint.png\n");
    scratch_text("tile.obj",
                 "mtllib tile.mtl\nusemtl a\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nvt 0 0\nf 1/1 2/1 3/1\n");
    OpenScene open = open_scene_file(
        scratch_text(
            "scene.json",
            "{\"ambient\": \"white\", \"lights\": [], \"cameras\": [{\"position\": [0, 2, 0]}],"
            "\"objects\": [{\"type\": \"model\", \"file\": \"tile.obj\"}]}"),
        NULL);
    assert_color(middle(open), VEC3(255, 0, 0), 0);
    paint(0, 255, 0);
    DioramaReport *report = reload(open, open.report, true);
    assert_color(middle(open), VEC3(0, 255, 0), 0);
    scratch_text("tile.mtl", "newmtl a\nKd 0 0 1\n");
    diorama_report_destroy(reload(open, report, true));
    assert_color(middle(open), VEC3(0, 0, 255), 0);
    close_scene(open);
}

TEST(the_camera_stays_where_the_user_put_it) {
    OpenScene open = open_scene_file(
        scratch_text("scene.json", "{\"cameras\": [{\"position\": [0, 0, 9]}, {\"name\": \"mine\", "
                                   "\"type\": \"arcball\", \"position\": [0, 0, 5]}]}"),
        NULL);
    DioramaFrame frame = {.width = 64, .height = 64};
    diorama_use_camera(open.scene, "mine", open.report);
    diorama_move(open.scene, &(DioramaMotion){.turn = {0.3f, 0}}, &frame);
    double x = diorama_camera(open.scene, &frame).position[0];
    assert_true(fabs(x) > 1);
    scratch_text("scene.json",
                 "{\"cameras\": [{\"position\": [1, 0, 0]}, {\"position\": [0, 0, 9]}, "
                 "{\"name\": \"mine\", \"type\": \"arcball\", \"position\": [0, 0, 5]}]}");
    diorama_report_destroy(reload(open, open.report, true));
    assert_int_equal(diorama_camera(open.scene, &frame).number, 3);
    assert_near(diorama_camera(open.scene, &frame).position[0], x, 1e-9);
    close_scene(open);
}

TEST(loading_again_keeps_to_the_root) {
    scratch_text("secret.json", "{}");
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(
        &(DioramaSource){scratch_text("in/a.json", "{}"), .root = scratch_path("in")}, report);
    assert_non_null(scene);
    scratch_text("in/a.json", "{\"include\": \"../secret.json\"}");
    assert_null(diorama_scene_load_again(scene, report));
    assert_reported(report->diagnostics, "leads outside the root folder");
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_good_scene_stays_and_then_recovers),
        cmocka_unit_test(a_model_is_read_again_when_its_library_or_texture_changes),
        cmocka_unit_test(the_camera_stays_where_the_user_put_it),
        cmocka_unit_test(loading_again_keeps_to_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
