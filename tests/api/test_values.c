#include "support/picture.h"

#include "base/text.h"

#include <string.h>

static const char SCENE[] =
    "{\"quality\": {\"detail\": 0}, \"fog\": {\"density\": 0.02},"
    " \"materials\": {\"paint\": {\"color\": \"#336699\"}},"
    " \"prefabs\": {\"pair\": {\"material\": \"paint\", \"children\": ["
    "   {\"name\": \"ball\", \"type\": \"sphere\"}, {\"type\": \"box\", \"position\": [0, 1, "
    "0]}]}},"
    " \"objects\": [{\"name\": \"left\", \"prefab\": \"pair\", \"position\": [-1, 0, 0]},"
    "   {\"name\": \"right\", \"prefab\": \"pair\", \"position\": {\"keys\": [[0, [1, 0, 0]], [2, "
    "[3, 0, 0]]]}},"
    "   {\"name\": \"far\", \"type\": \"box\", \"position\": [900, 0, 0]}],"
    " \"lights\": [{\"name\": \"sun\", \"type\": \"directional\", \"direction\": [1, -1, -1]},"
    "   {\"type\": \"point\", \"position\": [0, 0, 2]}],"
    " \"effects\": [{\"type\": \"sepia\", \"strength\": 0.2}],"
    " \"cameras\": [{\"position\": [0, 1, 5]}]}";

static OpenScene open_example(const char *setting) {
    return open_scene_file(scratch_text("example.json", SCENE), setting);
}

static void assert_refused_with(DioramaReport *report, const char *words) {
    assert_int_equal(diorama_report_count(report), 1);
    assert_non_null(strstr(diorama_report_problem(report, 0).message, words));
    diorama_report_destroy(report);
}

TEST(values_are_read_as_the_file_gives_them) {
    OpenScene open = open_example(NULL);
    DioramaValue color = diorama_get(open.scene, "materials.paint.color", 0, open.report);
    assert_int_equal(color.kind, DIORAMA_COLOR);
    assert_near(color.numbers[1], 0x66 / 255.0, 1e-6);
    DioramaValue moving = diorama_get(open.scene, "objects.right.position", 0.5, open.report);
    assert_true(moving.is_animated);
    assert_near(moving.numbers[0], 1.5, 1e-9);
    assert_near(
        diorama_get(open.scene, "objects.0.children.ball.radius", 0, open.report).numbers[0], 0.5,
        0);
    assert_string_equal(diorama_get(open.scene, "Fog.Type", 0, open.report).text, "exp2");
    assert_false(diorama_get(open.scene, "sky", 0, open.report).is_given);
    assert_int_equal(diorama_get(open.scene, "objects", 0, open.report).count, 3);
    assert_string_equal(diorama_get_child(open.scene, "objects", 1, 0).key, "right");
    assert_int_equal(diorama_get_child(open.scene, "objects", 3, 0).kind, DIORAMA_NOTHING);
    close_scene(open);
}

TEST(a_bound_value_gives_the_picture_that_a_setting_does) {
    static const struct {
        const char *path, *json;
        double numbers[3];
    } cases[] = {
        {"objects.left.position", "[-1, -1, 1]", {-1, -1, 1}},
        {"objects.right.position", "[0, -1, 0]", {0, -1, 0}},
        {"objects.far.position", "[0, -1, 2]", {0, -1, 2}},
        {"objects.left.rotation", "[0, 0, 80]", {0, 0, 80}},
        {"objects.left.spin", "[0, 0, 45]", {0, 0, 45}},
        {"objects.far.scale", "[1798, 1, 1]", {1798, 1, 1}},
        {"objects.left.material.color", "[1, 0, 0]", {1, 0, 0}},
        {"materials.paint.color", "[1, 0.5, 0]", {1, 0.5, 0}},
        {"materials.paint.opacity", "0.5", {0.5}},
        {"materials.paint.emissive", "[0, 0.5, 0]", {0, 0.5, 0}},
        {"lights.sun.direction", "[-1, 0, -1]", {-1, 0, -1}},
        {"lights.point.position", "[2, 1, 1]", {2, 1, 1}},
        {"fog.density", "0.2", {0.2}},
        {"background", "[0, 0, 1]", {0, 0, 1}},
        {"effects.sepia.strength", "1", {1}},
        {"cameras.0.position", "[3, 1, 3]", {3, 1, 3}},
        {"cameras.0.target", "[1, 0, 0]", {1, 0, 0}},
    };
    const Shot shot = {.time = 1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OpenScene bound = open_example(NULL), set = open_example(NULL);
        Picture before = render_open_scene(shot, bound);
        DioramaBinding binding = diorama_bind(bound.scene, cases[i].path, bound.report);
        Picture unchanged = render_open_scene(shot, bound);
        assert_true(diorama_set_numbers(bound.scene, binding, cases[i].numbers, bound.report));
        assert_true(diorama_set(set.scene, cases[i].path, cases[i].json, set.report));
        Picture after = render_open_scene(shot, bound), expected = render_open_scene(shot, set);
        if (count_differing_pixels(&before, &unchanged, 2) > 2 ||
            count_differing_pixels(&after, &expected, 2) > 2 ||
            count_differing_pixels(&before, &after, 2) < 20)
            fail_msg("%s", cases[i].path);
        close_scene(bound);
        close_scene(set);
    }
}

TEST(one_user_of_a_prefab_changes_alone) {
    OpenScene open = open_example(NULL);
    DioramaBinding binding =
        diorama_bind(open.scene, "objects.left.children.ball.position", open.report);
    assert_true(diorama_set_numbers(open.scene, binding, (double[]){7, 8, 9}, open.report));
    assert_near(
        diorama_get(open.scene, "objects.left.children.0.position", 0, open.report).numbers[2], 9,
        0);
    assert_near(
        diorama_get(open.scene, "objects.right.children.0.position", 0, open.report).numbers[2], 0,
        0);
    assert_int_equal(diorama_bind(open.scene, "objects.0.children.0.position", open.report).index,
                     binding.index);
    close_scene(open);
}

TEST(what_was_set_outlasts_another_change_but_not_a_reload) {
    OpenScene open = open_example(NULL);
    DioramaBinding binding = diorama_bind(open.scene, "fog.density", open.report);
    diorama_set_numbers(open.scene, binding, (double[]){0.5}, open.report);
    assert_true(diorama_set(open.scene, "title", "changed", open.report));
    assert_near(diorama_get(open.scene, "fog.density", 0, open.report).numbers[0], 0.5, 0);
    assert_true(diorama_scene_reload(open.scene, NULL, open.report));
    assert_string_equal(diorama_scene_info(open.scene).title, "example.json");
    assert_near(diorama_get(open.scene, "fog.density", 0, open.report).numbers[0], 0.02, 1e-8);
    assert_true(diorama_set_numbers(open.scene, binding, (double[]){0.25}, open.report));
    assert_near(diorama_get(open.scene, "fog.density", 0, open.report).numbers[0], 0.25, 0);
    close_scene(open);
}

TEST(mistakes_are_refused_and_change_nothing) {
    OpenScene open = open_example(NULL), other = open_example(NULL);
    DioramaReport *report = diorama_report_create();
    assert_int_equal(diorama_get(open.scene, "fog.densty", 0, report).kind, DIORAMA_NOTHING);
    assert_refused_with(report, "did you mean \"density\"?");
    assert_null(
        diorama_bind(open.scene, "objects.far.size", report = diorama_report_create()).scene);
    assert_refused_with(report, "cannot be animated");
    assert_false(diorama_set(open.scene, "fog.density", "-1", report = diorama_report_create()));
    assert_refused_with(report, "out of range");

    DioramaBinding binding = diorama_bind(open.scene, "fog.density", open.report);
    assert_false(diorama_set_numbers(open.scene, binding, (double[]){NAN},
                                     report = diorama_report_create()));
    assert_refused_with(report, "out of range");
    assert_false(
        diorama_set_numbers(other.scene, binding, (double[]){1}, report = diorama_report_create()));
    assert_refused_with(report, "not a binding of this scene");
    assert_near(diorama_get(open.scene, "fog.density", 0, open.report).numbers[0], 0.02, 1e-8);
    assert_true(diorama_set(open.scene, "fog", "null", open.report));
    assert_false(
        diorama_set_numbers(open.scene, binding, (double[]){1}, report = diorama_report_create()));
    assert_refused_with(report, "no longer in the scene");
    close_scene(open);
    close_scene(other);
}

TEST(uniforms_are_listed_read_and_bound) {
    scratch_text("tint.glsl", "uniform float gain; uniform vec3 tint; uniform vec4 corner;"
                              "uniform int steps[2]; uniform vec2 spare;"
                              "void surface(inout Surface s) { s.color.rgb = tint * gain; }");
    const char *path =
        scratch_text("uniforms.json",
                     "{\"objects\": [{\"type\": \"box\", \"material\": \"paint\"}], \"materials\": "
                     "{\"paint\": {\"shader\": \"tint.glsl\", \"uniforms\": {\"gain\": 1, "
                     "\"tint\": \"#336699\", \"corner\": [1, 2, 3, 4], \"steps\": [5, 6]}}}}");
    OpenScene open = open_scene_file(path, NULL);
    const char *table = "materials.paint.uniforms";
    assert_string_equal(diorama_get(open.scene, "objects.0.material", 0, NULL).shared_as, "paint");
    assert_int_equal(diorama_get(open.scene, table, 0, NULL).count, 5);
    assert_near(diorama_get_child(open.scene, table, 1, 0).numbers[2], 0.6, 1e-6);
    assert_string_equal(diorama_get_child(open.scene, table, 4, 0).key, "spare");
    assert_false(diorama_get_child(open.scene, table, 4, 0).is_given);
    assert_near(diorama_get(open.scene, "materials.paint.uniforms.corner.3", 0, NULL).numbers[0], 4,
                0);
    assert_near(diorama_get(open.scene, "materials.paint.uniforms.steps.1", 0, NULL).numbers[0], 6,
                0);

    DioramaBinding gain = diorama_bind(open.scene, "objects.0.material.uniforms.gain", open.report);
    Picture before = render_open_scene((Shot){0}, open);
    assert_true(diorama_set_numbers(open.scene, gain, (double[]){0.25}, open.report));
    Picture bound = render_open_scene((Shot){0}, open);
    Picture set = render_file((Shot){.setting = "materials.paint.uniforms.gain=0.25"}, path);
    assert_int_equal(count_differing_pixels(&bound, &set, 0), 0);
    assert_true(count_differing_pixels(&bound, &before, 8) > 100);
    assert_near(diorama_get_child(open.scene, table, 0, 0).numbers[0], 1, 0);
    close_scene(open);
}

TEST(recent_counters_have_the_times_of_a_finished_frame) {
    OpenScene open = open_example(NULL);
    for (int i = 0; i < 6; i++)
        assert_true(diorama_draw(open.renderer,
                                 &(DioramaFrame){.width = 64, .height = 64, .time_passes = true},
                                 open.report));
    DioramaCounters waited = diorama_counters(open.renderer),
                    recent = diorama_recent_counters(open.renderer);
    assert_false(recent.passes_are_late);
    assert_int_equal(recent.pass_count, waited.pass_count);
    assert_memory_equal(recent.passes, waited.passes, sizeof recent.passes);
    double total = 0;
    for (size_t i = 0; i < recent.pass_count; i++)
        total += recent.passes[i].gpu_ms;
    assert_true(total > 0);
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_are_listed_read_and_bound),
        cmocka_unit_test(recent_counters_have_the_times_of_a_finished_frame),
        cmocka_unit_test(values_are_read_as_the_file_gives_them),
        cmocka_unit_test(a_bound_value_gives_the_picture_that_a_setting_does),
        cmocka_unit_test(one_user_of_a_prefab_changes_alone),
        cmocka_unit_test(what_was_set_outlasts_another_change_but_not_a_reload),
        cmocka_unit_test(mistakes_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
