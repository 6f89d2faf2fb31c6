// A host's own meshes and pixels, rockets, and effects by name.
#include "api/report.h"
#include "support/picture.h"

static const float LEFT[] = {-9, -9, 0, 0, -9, 0, 0, 9, 0, -9, 9, 0};
static const float RIGHT[] = {0, -9, 0, 9, -9, 0, 9, 9, 0, 0, 9, 0};
static const float UVS[] = {0, 0, 1, 0, 1, 1, 0, 1};
static const uint32_t QUAD[] = {0, 1, 2, 0, 2, 3};
static const uint8_t RED[] = {255, 0, 0, 255}, GREEN[] = {0, 255, 0, 255};

static DioramaMesh wall(const char *name, const float *positions) {
    return (DioramaMesh){name, 4, positions, .uvs = UVS, .index_count = 6, .indices = QUAD};
}

static DioramaContext *context;

static OpenScene open_wall(void) {
    DioramaMesh mesh = wall("wall", LEFT);
    DioramaSource source = {
        .path = "some/folder/a.json",
        .text = "{\"cameras\": [{\"position\": [0, 0, 5]}], \"objects\": [{\"name\": \"wall\","
                "\"type\": \"model\", \"file\": \"host:wall\","
                "\"material\": {\"shading\": \"unlit\", \"texture\": \"host:paint\"}}]}",
        .meshes = &mesh,
        .mesh_count = 1,
        .images = &(DioramaImage){"paint", 1, 1, RED},
        .image_count = 1};
    OpenScene open = {.report = diorama_report_create()};
    context = context ? context : diorama_context_create(NULL, open.report);
    open.scene = diorama_scene_load(&source, open.report);
    assert_non_null(open.scene);
    open.renderer = diorama_renderer_create(context, open.scene, open.report);
    return open;
}

static void assert_halves(OpenScene open, vec3s left, vec3s right) {
    Picture picture = render_open_scene((Shot){0}, open);
    assert_color(picture_at(&picture, 10, 32), left, 1);
    assert_color(picture_at(&picture, 54, 32), right, 1);
}

static void assert_refused(bool accepted, DioramaReport *report, const char *fragment) {
    assert_false(accepted);
    assert_reported(report->diagnostics, fragment);
}

TEST(meshes_and_pixels_are_drawn_and_can_be_replaced) {
    OpenScene open = open_wall();
    vec3s black = {0}, red = VEC3(255, 0, 0), green = VEC3(0, 255, 0);
    assert_halves(open, red, black);
    assert_true(
        diorama_supply_image(open.scene, &(DioramaImage){"paint", 1, 1, GREEN}, open.report));
    assert_halves(open, green, black);
    DioramaMesh mesh = wall("wall", RIGHT);
    assert_true(diorama_supply_mesh(open.scene, &mesh, open.report));
    assert_halves(open, black, green);

    mesh = wall("later", LEFT);
    assert_true(diorama_supply_mesh(open.scene, &mesh, open.report));
    assert_true(diorama_set(open.scene, "objects.wall.file", "host:later", open.report));
    assert_halves(open, green, black);

    DioramaBinding place = diorama_bind(open.scene, "objects.wall.position", open.report);
    assert_true(diorama_set_numbers(open.scene, place, (double[]){9, 0, 0}, open.report));
    assert_true(diorama_supply_image(open.scene, &(DioramaImage){"paint", 1, 1, RED}, open.report));
    assert_halves(open, black, red);

    DioramaScene *again = diorama_scene_load_again(open.scene, open.report);
    assert_non_null(again);
    close_scene(open);
    diorama_scene_destroy(again);
}

TEST(bad_supplies_are_refused_and_change_nothing) {
    OpenScene open = open_wall();
    DioramaScene *scene = open.scene;
    DioramaReport *report = diorama_report_create();
    DioramaMesh mesh = wall("wall", RIGHT);
    mesh.vertex_count = 3;
    assert_refused(diorama_supply_mesh(scene, &mesh, report), report, "index past");
    mesh = wall("wall", (float[12]){NAN});
    assert_refused(diorama_supply_mesh(scene, &mesh, report), report, "not finite");
    mesh = wall("paint", RIGHT);
    assert_refused(diorama_supply_mesh(scene, &mesh, report), report, "no image \"paint\"");
    assert_refused(diorama_supply_image(scene, &(DioramaImage){"paint", 0, 1, RED}, report), report,
                   "0x1");
    assert_refused(diorama_set(scene, "objects.wall.file", "host:wal", report), report,
                   "did you mean \"wall\"");
    assert_refused(diorama_set(scene, "sky", "{\"image\": \"host:paint\"}", report), report,
                   "must be a file");
    assert_true(diorama_scene_reload(scene, NULL, open.report));
    assert_halves(open, VEC3(255, 0, 0), (vec3s){0});
    diorama_report_destroy(report);
    close_scene(open);
}

TEST(an_effect_is_chosen_by_name) {
    OpenScene open = open_wall();
    assert_true(diorama_use_effect(open.scene, "sepia", open.report));
    assert_true(diorama_use_effect(open.scene, "Negative", open.report));
    assert_halves(open, VEC3(0, 255, 255), VEC3(255, 255, 255));
    assert_true(diorama_use_effect(open.scene, NULL, open.report));
    assert_halves(open, VEC3(255, 0, 0), (vec3s){0});
    assert_refused(diorama_use_effect(open.scene, "sepa", open.report), open.report, "sepia");
    close_scene(open);
}

TEST(a_rocket_bursts_where_and_when_it_was_asked_to) {
    OpenScene open = open_scene_file(
        scratch_text("night.json", "{\"cameras\": [{\"position\": [0, 0, 30]}]}"), NULL);
    DioramaRocket rocket = {1, {-8, -10, 0}, .color = "red", .height = 10, .radius = 4};
    DioramaSpawned first = diorama_launch(open.scene, &rocket, open.report);
    rocket.color = "blue";
    rocket.position[0] = 8;
    assert_true(first && diorama_launch(open.scene, &rocket, open.report) > first);
    assert_int_equal(render_open_scene((Shot){.time = 0.5}, open).counters.particles, 0);
    Picture burst = render_open_scene((Shot){.time = 3.2}, open);
    assert_int_equal(burst.counters.particles, 2 * 400);
    float redness[2] = {0};
    for (int i = 0; i < 64 * 24; i++) {
        vec3s color = picture_at(&burst, i % 64, 20 + i / 64);
        redness[i % 64 / 32] += color.r - color.b;
    }
    assert_true(redness[0] > 1000 && redness[1] < -1000);
    assert_int_equal(diorama_scene_info(open.scene).change_count, 0);

    rocket.shape = "ring\"], \"rate\": [\"";
    assert_refused(diorama_launch(open.scene, &rocket, open.report), open.report, "shapes");
    assert_refused(diorama_remove_spawned(open.scene, first, 60, open.report), open.report,
                   "not in the scene");
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_and_pixels_are_drawn_and_can_be_replaced),
        cmocka_unit_test(bad_supplies_are_refused_and_change_nothing),
        cmocka_unit_test(an_effect_is_chosen_by_name),
        cmocka_unit_test(a_rocket_bursts_where_and_when_it_was_asked_to),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    diorama_context_destroy(context);
    return failures;
}
