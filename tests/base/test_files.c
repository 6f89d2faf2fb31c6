#include "support/check.h"

#include "base/file.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void assert_refused(const char *path, size_t limit, const char *reason) {
    Diagnostics *diagnostics = diagnostics_create();
    assert_null(file_read((FileName){.path = path}, limit, diagnostics).bytes);
    assert_reported(diagnostics, reason);
    diagnostics_destroy(diagnostics);
}

TEST(a_missing_file_gets_the_nearest_name) {
    scratch_text("Bricks.png", "x");
    assert_refused(scratch_path("briks.png"), 10, "did you mean \"Bricks.png\"?");
    assert_refused(scratch_path("bricks.png"), 10, "Letter case matters");
}

TEST(only_regular_files_within_the_limit_are_read) {
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_refused(scratch_path("pipe"), 10, "not a regular file");
    assert_refused(scratch_path(""), 10, "not a regular file");
    assert_refused(scratch_text("long", "eleven long"), 10, "the limit is");
}

TEST(an_older_file_survives_a_failed_write) {
    const char *path = scratch_text("picture", "old");
    Diagnostics *diagnostics = diagnostics_create();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = file_write(path, "too long", 8, diagnostics);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_reported(diagnostics, "cannot write");
    FileContents kept = file_read((FileName){.path = path}, 10, diagnostics);
    assert_string_equal((char *)kept.bytes, "old");
    free(kept.bytes);
    diagnostics_destroy(diagnostics);
}

TEST(paths_are_relative_to_the_file_that_names_them) {
    Arena arena = {0};
    assert_string_equal(path_resolve(&arena, "a/b.json", "..\\c d.png"), "a/../c d.png");
    assert_string_equal(path_resolve(&arena, "b.json", "c.png"), "c.png");
    assert_string_equal(path_resolve(&arena, "a/b.json", "/c.png"), "/c.png");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_file_gets_the_nearest_name),
        cmocka_unit_test(only_regular_files_within_the_limit_are_read),
        cmocka_unit_test(an_older_file_survives_a_failed_write),
        cmocka_unit_test(paths_are_relative_to_the_file_that_names_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
