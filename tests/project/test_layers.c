// A frame flows one way, and so do the includes.
#include "support/program.h"

#include <string.h>

static const char *const LAYERS[] = {"base", "format", "scene", "asset",  "world",
                                     "view", "events", "gpu",   "render", "api"};
enum { LAYER_COUNT = sizeof LAYERS / sizeof *LAYERS };

// Fails with each line under `folder` that matches the extended regular expression.
static void assert_absent(const char *folder, const char *pattern) {
    Outcome found = run("grep", "-rnE", pattern, formatted(SOURCE_FOLDER "/%s", folder));
    assert_string_equal(found.output, "");
    assert_string_equal(found.errors, "");
}

static const char *include_of(const char *start) {
    return formatted("^ *# *include *[\"<](%s)", start);
}

TEST(every_folder_of_the_engine_has_a_place_in_the_order) {
    const char *folders = assert_quiet_success(run("ls", SOURCE_FOLDER "/engine"));
    size_t expected_length = strlen("include\n");
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        assert_contains(folders, formatted("%s\n", LAYERS[layer]));
        expected_length += strlen(LAYERS[layer]) + 1;
    }
    if (strlen(folders) != expected_length)
        fail_msg("one of these is not a known layer: %s", folders);
}

TEST(a_layer_includes_only_those_before_it) {
    const char *later = "\\.\\./";
    for (int layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        assert_absent(formatted("engine/%s", LAYERS[layer]), include_of(later));
        later = formatted("%s|%s/", later, LAYERS[layer]);
    }
    assert_absent("engine/include", include_of(later));
    assert_absent("app", include_of("(\\.\\./)+engine/"));
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        assert_absent("app", include_of(formatted("%s/", LAYERS[layer])));
}

TEST(opengl_is_not_used_before_the_gpu_layer_or_by_the_program) {
    const char *opengl = formatted("%s|\\be?gl[A-Z]\\w*\\(", include_of("glad/|E?GL/"));
    for (int layer = 0; strcmp(LAYERS[layer], "gpu") != 0; layer++)
        assert_absent(formatted("engine/%s", LAYERS[layer]), opengl);
    assert_absent("app", opengl);
    assert_absent("window", opengl);
    assert_absent("engine", include_of("GLFW/"));
}

TEST(only_the_base_layer_calls_the_operating_system) {
    const char *headers = include_of("sys/|(unistd|dirent|dlfcn|fcntl|poll|pthread|sched|signal|"
                                     "spawn|threads|time|glob|windows)\\.h");
    const char *calls = "\\b(fopen|realpath|getenv|popen|system|pthread_\\w+)\\(";
    for (int layer = 1; layer < LAYER_COUNT; layer++)
        assert_absent(formatted("engine/%s", LAYERS[layer]), formatted("%s|%s", headers, calls));
    assert_absent("window", formatted("%s|%s", headers, calls));
}

TEST(the_library_never_prints_or_exits) {
    const char *calls = "\\b(v?f?printf|f?puts|putchar|perror|exit)\\(|\\bstd(out|err)\\b";
    assert_absent("engine", calls);
    assert_absent("window", calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_folder_of_the_engine_has_a_place_in_the_order),
        cmocka_unit_test(a_layer_includes_only_those_before_it),
        cmocka_unit_test(opengl_is_not_used_before_the_gpu_layer_or_by_the_program),
        cmocka_unit_test(only_the_base_layer_calls_the_operating_system),
        cmocka_unit_test(the_library_never_prints_or_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
