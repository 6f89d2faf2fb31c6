#include "support/program.h"

#include "base/clock.h"

#include <stdlib.h>

// The box is blue before one second and orange after. The second camera looks away from it.
static const char SCENE[] =
    "{\"size\": [48, 32], \"background\": \"#102030\", \"objects\": [{\"name\": \"crate\","
    "  \"type\": \"box\", \"size\": [1, 2, 3], \"material\": {\"shading\": \"unlit\", \"color\":"
    "  {\"keys\": [[0, \"#336699\"], [1, \"#ff8000\"]], \"ease\": \"step\"}}}],"
    " \"cameras\": [{\"name\": \"front\", \"position\": [0, 0, 5], \"fov\": 90},"
    "  {\"name\": \"away\", \"position\": [0, 0, 5], \"target\": [0, 0, 9]}]}";
enum { BLUE = 0x336699, ORANGE = 0xff8000, BACKGROUND = 0x102030 };

#define render(...) assert_quiet_success(run_diorama("render", "scene.json", __VA_ARGS__))
// Runs a line of shell in which $0 is the program.
#define run_in_shell(line) run("sh", "-c", line, DIORAMA_PROGRAM)

static int set_up(void **state) {
    (void)state;
    scratch_text("scene.json", SCENE);
    scratch_text("bad.json", "{\n  \"fog\": {\"densty\": 1}\n}");
    return unsetenv("DISPLAY") | unsetenv("WAYLAND_DISPLAY");
}

static uint32_t centre_of(const char *name) {
    Snapshot picture = snapshot_of_file(name);
    return snapshot_color(picture, picture.width / 2, picture.height / 2);
}

TEST(with_no_display_render_draws_and_the_window_says_so) {
    assert_string_equal(render("-o", "a.png"), "");
    Snapshot picture = snapshot_of_file("a.png");
    assert_int_equal(picture.width, 48);
    assert_int_equal(picture.height, 32);
    assert_int_equal(snapshot_color(picture, 24, 16), BLUE);
    assert_int_equal(snapshot_color(picture, 0, 0), BACKGROUND);
    assert_failure(run_diorama("scene.json"), 1, "diorama render");
}

TEST(with_no_driver_the_error_says_what_to_install_and_check_still_works) {
    const char *no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json";
    assert_failure(run("env", no_driver, DIORAMA_PROGRAM, "render", "scene.json", "-o", "none.png"),
                   1, "libgl1-mesa-dri");
    assert_false(scratch_exists("none.png"));
    assert_quiet_success(run("env", no_driver, DIORAMA_PROGRAM, "check", "scene.json"));
}

TEST(options_change_the_picture) {
    render("-o", "a.JPG", "--size=33x17", "--time", "1", "--reference");
    assert_memory_equal(file_text(scratch_path("a.JPG")), "\xff\xd8\xff", 3);
    Snapshot picture = snapshot_of_file("a.JPG");
    assert_int_equal(picture.width, 33);
    assert_int_equal(picture.height, 17);
    assert_in_range(snapshot_color(picture, 16, 8) >> 16, 0xe0, 0xff);

    render("-o", "a.png", "--camera", "away", "--effect", "negative");
    assert_int_equal(centre_of("a.png"), 0xffffff - BACKGROUND);
    render("-o", "a.png", "--set", "background=lime", "--set", "objects.crate.position=[0,99,0]",
           "--effect", "negative", "--effect", "negative");
    assert_int_equal(centre_of("a.png"), 0x00ff00);
    assert_failure(run_diorama("check", "scene.json", "--camera", "frnt"), 1, "front");
}

TEST(a_share_of_a_sequence_is_numbered_as_in_the_whole) {
    // round(1.4 * 4) = 6 frames, at 0.25, 0.5, 0.75, 1, 1.25 and 1.5 seconds.
    render("-o", "f%03d.png", "--time", "0.25", "--duration", "1.4", "--fps", "4", "--frames",
           "2:99", "--stats", "f%d.json");
    for (int i = 0; i < 8; i++)
        assert_int_equal(scratch_exists(formatted("f%03d.png", i)), i >= 2 && i < 6);
    assert_int_equal(centre_of("f002.png"), BLUE);
    assert_int_equal(centre_of("f003.png"), ORANGE);
    assert_near(json_number(json_parse(file_text(scratch_path("f4.json"))), "time"), 1.25, 1e-9);
}

TEST(other_percent_signs_are_text) {
    render("-o", "%s%n 50%done %02d%.png");
    assert_true(scratch_exists("%s%n 50%done 00%.png"));
}

TEST(stats_hold_the_counters_and_the_camera) {
    const cJSON *stats = json_parse(render("-o", "a.png", "--stats", "-", "--reference"));
    assert_int_equal(json_number(stats, "objects"), 1);
    assert_int_equal(json_number(stats, "objects_drawn"), 1);
    assert_true(json_number(stats, "triangles") >= 12);
    assert_true(json_number(stats, "passes.0.gpu_ms") >= 0);
    assert_string_equal(json_at(stats, "camera.name")->valuestring, "front");
    assert_near(json_number(stats, "camera.view.14"), -5, 1e-5);
    assert_near(json_number(stats, "camera.projection.0"), 32.0 / 48, 1e-5);
    assert_near(json_number(stats, "camera.projection.5"), 1, 1e-5);
}

TEST(a_scene_can_come_from_standard_input) {
    assert_quiet_success(run_in_shell("cat scene.json | \"$0\" render - -o piped.png"));
    assert_int_equal(centre_of("piped.png"), BLUE);
    assert_failure(run_in_shell("\"$0\" check - <bad.json"), 1, "<stdin>:2:11: error:");
}

TEST(an_older_picture_survives_a_full_disk_and_a_bad_scene) {
    const char *path = scratch_text("kept/old.png", "old");
    const char *limited = "ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true "
                          "exec \"$0\" render scene.json --size 512x512 -o kept/old.png";
    assert_failure(run_in_shell(limited), 1, "cannot write \"kept/old.png\"");
    assert_failure(run_diorama("render", "bad.json", "-o", path), 1, "bad.json:2:11: error:");
    assert_failure(
        run_in_shell(
            "__EGL_VENDOR_LIBRARY_FILENAMES=/none \"$0\" render scene.json -o kept/old.png"),
        1, "no OpenGL");
    assert_failure(run_diorama("render", "scene.json", "-o", "/proc/a.png"), 1, "cannot write");
    assert_string_equal(file_text(path), "old");
    assert_string_equal(run("ls", "-A", "kept").output, "old.png\n");
    assert_failure(run_in_shell("\"$0\" check scene.json --json >/dev/full"), 1, "standard output");
}

TEST(bench_reports_no_more_time_than_has_passed) {
    double began = clock_milliseconds();
    Outcome outcome = run_diorama("bench", "scene.json", "--fps", "2", "--json", "-o", "last.png");
    double elapsed = clock_milliseconds() - began;
    const cJSON *report = json_parse(assert_quiet_success(outcome));
    assert_int_equal(json_number(report, "frames"), 10);
    assert_int_equal(centre_of("last.png"), ORANGE);
    double first = json_number(report, "first_frame_ms"),
           mean = json_number(report, "frame_ms.mean");
    assert_true(first > 0 && mean > 0 && first + 10 * mean < elapsed);
    assert_true(json_number(report, "cpu_ms.mean") < mean);
    assert_true(json_number(report, "frame_ms.median") <= json_number(report, "frame_ms.p99"));
    assert_true(json_number(report, "frame_ms.p99") == json_number(report, "frame_ms.max"));
    assert_true(json_number(report, "peak_mb") > 1);
    assert_contains(assert_quiet_success(run_diorama("bench", "scene.json", "--duration", "0.1")),
                    "3 frames at 48x32");
}

TEST(check_reports_every_scene) {
    assert_string_equal(assert_quiet_success(run_diorama("check", "scene.json")), "");
    Outcome outcome = run_diorama("check", "bad.json", "gone.json", "scene.json", "--json");
    assert_failure(outcome, 1, "did you mean \"density\"?");
    assert_contains(outcome.errors, "cannot find \"gone.json\"");
    const cJSON *result = json_parse(outcome.output);
    assert_true(cJSON_IsFalse(json_at(result, "ok")));
    assert_int_equal(json_number(result, "scenes.0.problems.0.line"), 2);
    assert_true(cJSON_IsTrue(json_at(result, "scenes.2.ok")));
    assert_string_equal(json_at(result, "scenes.2.bounds.0.name")->valuestring, "crate");
    assert_near(json_number(result, "scenes.2.bounds.0.min.1"), -1, 1e-4);
    assert_near(json_number(result, "scenes.2.bounds.0.max.2"), 1.5, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_render_draws_and_the_window_says_so),
        cmocka_unit_test(with_no_driver_the_error_says_what_to_install_and_check_still_works),
        cmocka_unit_test(options_change_the_picture),
        cmocka_unit_test(a_share_of_a_sequence_is_numbered_as_in_the_whole),
        cmocka_unit_test(other_percent_signs_are_text),
        cmocka_unit_test(stats_hold_the_counters_and_the_camera),
        cmocka_unit_test(a_scene_can_come_from_standard_input),
        cmocka_unit_test(an_older_picture_survives_a_full_disk_and_a_bad_scene),
        cmocka_unit_test(bench_reports_no_more_time_than_has_passed),
        cmocka_unit_test(check_reports_every_scene),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
