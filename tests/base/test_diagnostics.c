#include "support/check.h"

#include "base/diagnostics.h"

#include <string.h>

static Location add(Diagnostics *diagnostics, const char *file, const char *text) {
    return diagnostics_add_source(diagnostics, file, strdup(text), strlen(text));
}

TEST(a_problem_reads_like_a_compilers) {
    Diagnostics *diagnostics = diagnostics_create();
    add(diagnostics, "first.json", "{}");
    Location start = add(diagnostics, "a.json", "{\r\n\"é\": \"oops\", 1\r\n}");
    report_error(diagnostics, start + 9, "no %s", "good");
    assert_string_equal(diagnostics_get(diagnostics, 0).text, "a.json:2:6: error: no good\n"
                                                              "    2 | \"é\": \"oops\", 1\n"
                                                              "      |      ^~~~~~\n");
    diagnostics_destroy(diagnostics);
}

TEST(problems_are_kept_once_and_in_order) {
    Diagnostics *diagnostics = diagnostics_create();
    Location start = add(diagnostics, "a.json", "[1, 2]");
    report_error(diagnostics, start + 4, "second");
    report_error(diagnostics, start + 1, "first");
    report_error(diagnostics, start + 4, "second");
    assert_int_equal(diagnostics_count(diagnostics), 2);
    assert_string_equal(diagnostics_get(diagnostics, 0).message, "first");
    diagnostics_destroy(diagnostics);
}

TEST(warnings_never_crowd_out_an_error) {
    Diagnostics *diagnostics = diagnostics_create();
    for (int i = 0; i < 2 * MOST_PROBLEMS; i++)
        report_warning(diagnostics, NOWHERE, "warning %d", i);
    report_error(diagnostics, NOWHERE, "the cause");
    assert_reported(diagnostics, "the cause");
    diagnostics_destroy(diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_problem_reads_like_a_compilers),
        cmocka_unit_test(problems_are_kept_once_and_in_order),
        cmocka_unit_test(warnings_never_crowd_out_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
