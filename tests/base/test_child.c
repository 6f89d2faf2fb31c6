#include "support/check.h"

#include "base/child.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void echo(Child *child, const void *text) {
    child_send(child, text, strlen(text));
}

static void crash(Child *child, const void *text) {
    echo(child, text);
    raise(SIGSEGV);
}

static void spin(Child *child, const void *text) {
    (void)text;
    child_allow(child, 1, 1 << 20);
    for (volatile unsigned turns = 0;; turns++)
        continue;
}

static void chatter(Child *child, const void *text) {
    for (;;)
        echo(child, text);
}

static void hoard(Child *child, const void *text) {
    (void)text;
    child_allow(child, 5, 64 << 20);
    for (size_t size = 16 << 20; size <= 256 << 20; size *= 16) {
        void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        echo(child, block == MAP_FAILED ? "refused " : "granted ");
    }
}

static void assert_ends(ChildJob *job, ChildOutcome outcome, const char *said) {
    ByteArray output = {0};
    assert_int_equal(child_run(job, "hello", 1000, &output), outcome);
    if (said) {
        assert_int_equal(output.count, strlen(said));
        assert_memory_equal(output.items, said, output.count);
    }
    ARRAY_FREE(output);
}

TEST(output_arrives_even_if_the_host_ignores_its_children) {
    assert_ends(echo, CHILD_FINISHED, "hello");
    signal(SIGCHLD, SIG_IGN);
    assert_ends(echo, CHILD_FINISHED, "hello");
    signal(SIGCHLD, SIG_DFL);
}

TEST(a_job_that_goes_wrong_is_stopped) {
    assert_ends(crash, CHILD_CRASHED, NULL);
    assert_ends(spin, CHILD_TOO_SLOW, NULL);
    assert_ends(chatter, CHILD_SAID_TOO_MUCH, NULL);
    assert_ends(hoard, CHILD_FINISHED, "granted refused ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_arrives_even_if_the_host_ignores_its_children),
        cmocka_unit_test(a_job_that_goes_wrong_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
