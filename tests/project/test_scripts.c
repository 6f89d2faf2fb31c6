#include "support/program.h"

// Shell functions stand in for the package manager, which knows of one installed package and one
// that was removed. What would have been installed is then the last line on standard error.
static Outcome install(const char *packages) {
    const char *script = "source \"$0\"\n"
                         "dpkg-query() { case ${*: -1} in here) echo 'ii ';; removed) echo 'rc ';;"
                         "  *) return 1;; esac; }\n"
                         "apt-get() { echo \"apt-get $*\"; }\n"
                         "env() { \"${@:2}\"; }\n"
                         "sudo() { \"$@\"; }\n"
                         "install_packages $1";
    const char *common = SOURCE_FOLDER "/scripts/common.sh";
    return run("bash", "-euc", script, common, packages);
}

TEST(only_missing_packages_are_installed) {
    assert_string_equal(assert_quiet_success(install("here")), "");
    Outcome outcome = install("removed here new");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.errors, "install --no-install-recommends removed new\n");
    assert_string_equal(outcome.output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_missing_packages_are_installed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
