#include "support/program.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *arguments, *message;
} Refusal;

// No scene called missing.json exists, so each of these was refused before any was loaded.
static void assert_all_refused(const Refusal *refusals, size_t count, int status) {
    for (const Refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        Outcome outcome =
            run("sh", "-c", formatted("exec \"$0\" %s", refusal->arguments), DIORAMA_PROGRAM);
        assert_failure(outcome, status, refusal->message);
        assert_null(strstr(outcome.errors, "cannot find"));
        assert_string_equal(outcome.output, "");
    }
}

#define ASSERT_REFUSED(status, ...)                                                                \
    assert_all_refused((Refusal[]){__VA_ARGS__},                                                   \
                       sizeof((Refusal[]){__VA_ARGS__}) / sizeof(Refusal), status)

TEST(help_and_version_go_to_standard_output) {
    const char *help = assert_quiet_success(run_diorama("--help"));
    assert_contains(help, "diorama render SCENE -o OUT");
    assert_contains(help, "--size WxH");
    assert_contains(help, "F11");
    assert_string_equal(assert_quiet_success(run_diorama("render", "-h")), help);
    assert_string_equal(assert_quiet_success(run_diorama("--version")),
                        "diorama " DIORAMA_VERSION "\n");
    assert_failure(run(DIORAMA_PROGRAM), 2, "Usage:");
}

TEST(the_manual_names_every_option_in_the_help) {
    const char *manual = file_text(SOURCE_FOLDER "/docs/command-line.md");
    const char *line = assert_quiet_success(run_diorama("--help"));
    assert_contains(line, "\n  -");
    while ((line = strstr(line, "\n  -"))) {
        line += strlen("\n  ");
        assert_contains(manual, formatted("`%.*s", (int)strcspn(line, " "), line));
    }
}

TEST(slips_get_a_suggestion) {
    ASSERT_REFUSED(2, {"rendr missing.json", "did you mean \"render\"?"},
                   {"missing.json --szie 4x4", "did you mean \"--size\"?"},
                   {"missing.json -size 4x4", "did you mean \"--size\"?"},
                   {"missing.json --zzzzzzzz", "--help"},
                   {"missing.json -o a.png", "did you mean \"diorama render\"?"},
                   {"check missing.json --size 4x4", "--size does not apply to check"},
                   {"render -o a.png", "no scene"}, {"render missing.json", "-o picture.png"},
                   {"bench missing.json other.json", "one scene at a time"});
}

TEST(bad_values_are_named) {
    ASSERT_REFUSED(
        2, {"missing.json --size", "--size needs"},
        {"missing.json --camera --reference", "--camera needs"},
        {"missing.json --reference=no", "takes no value"},
        {"missing.json --size 640", "not \"640\""}, {"missing.json --size 0x9", "from 1 to 16384"},
        {"missing.json --size=16385x9", "from 1 to 16384"},
        {"missing.json --size 4294967297x9", "from 1 to 16384"},
        {"missing.json --time nan", "not \"nan\""}, {"missing.json --time 1,5", "such as 2.5"},
        {"missing.json --fps 0", "positive"}, {"missing.json --duration -1", "positive"},
        {"missing.json --set fog", "a path and a value"},
        {"bench missing.json --frames 3:3", "a later one"},
        {"bench missing.json --frames 150:160", "the last frame is 149"},
        {"bench missing.json --duration 0.01", "is 0 frames"},
        {"bench missing.json --duration 1e9", "from 1 to 10000000"},
        {"render missing.json -o %d.png --frames 0:2", "--duration"});
}

TEST(bad_output_names_are_refused_before_any_work) {
    ASSERT_REFUSED(2, {"render missing.json -o a.bmp", ".png or .jpg"},
                   {"render missing.json -o a.png --duration 1", "30 frames cannot share"},
                   {"render missing.json -o %d-%d.png", "one frame number"},
                   {"render missing.json -o a.png --stats a.png", "both name"});
    assert_int_equal(mkdir(scratch_path("folder.png"), 0700), 0);
    scratch_text("file", "");
    ASSERT_REFUSED(1, {"render missing.json -o no/a.png", "there is no folder \"no\""},
                   {"render missing.json -o a.png --stats no/%04d.json", "there is no folder"},
                   {"render missing.json -o folder.png", "it is a folder"},
                   {"render missing.json -o file/a.png", "Not a directory"});
}

TEST(the_scene_is_never_overwritten) {
    const char *path = scratch_text("scene.json", "{}");
    assert_failure(run_diorama("bench", "scene.json", "--stats", "./scene.json"), 1,
                   "it is the scene");
    assert_string_equal(file_text(path), "{}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(the_manual_names_every_option_in_the_help),
        cmocka_unit_test(slips_get_a_suggestion),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(bad_output_names_are_refused_before_any_work),
        cmocka_unit_test(the_scene_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
