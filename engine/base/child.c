#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for pipe2

#include "base/child.h"

#include "base/clock.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_DESCRIPTOR = 3, READ_SIZE = 1 << 16, GLANCE_MS = 50 };

// The exit status would tell as much, but a host that reaps its children may take it first.
static const char LAST_WORDS[8] = "finished";

struct Child {
    double seconds;
    size_t bytes, most_bytes;
};

static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = MIN(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

void child_allow(Child *child, double seconds, size_t bytes) {
    child->seconds += seconds;
    child->bytes = MIN(child->bytes + bytes, child->most_bytes);
    set_limit(RLIMIT_CPU, (rlim_t)ceil(child->seconds));
    set_limit(RLIMIT_DATA, child->bytes);
}

void child_send(Child *child, const void *bytes, size_t size) {
    (void)child;
    for (size_t sent = 0; sent < size;) {
        ssize_t written = write(OUTPUT_DESCRIPTOR, (const char *)bytes + sent, size - sent);
        if (written < 0)
            _exit(1);
        sent += (size_t)written;
    }
}

static _Noreturn void be_child(ChildJob *job, const void *request, int output) {
    // The host's handlers would run the host's code here.
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    set_limit(RLIMIT_CORE, 0);
    plain_locale_begin();

    dup2(output, OUTPUT_DESCRIPTOR);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    closefrom(OUTPUT_DESCRIPTOR + 1);

    Child child = {.bytes = memory_in_use().data};
    child.most_bytes = child.bytes + memory_available();
    job(&child, request);
    child_send(&child, LAST_WORDS, sizeof LAST_WORDS);
    _exit(0);
}

static double processor_seconds(pid_t process) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

typedef enum { READ_TO_END, READ_TOO_MUCH, READ_STALLED } Reading;

// False too once the host has reaped it, when its number may be another process's.
static bool is_running(pid_t process) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)process, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ending.si_pid == 0;
}

static bool has_input(int input, int milliseconds) {
    return poll(&(struct pollfd){input, POLLIN, 0}, 1, milliseconds) > 0;
}

// A child that neither speaks nor computes for `patience` seconds has stalled. The pipe may never
// close, since a process that the host forked meanwhile holds its other end.
static Reading read_output(pid_t process, int input, int patience, size_t most_bytes,
                           ByteArray *output) {
    for (double used = 0, active_at = clock_milliseconds(); output->count <= most_bytes;) {
        if (!has_input(input, GLANCE_MS)) {
            if (!is_running(process) && !has_input(input, 0))
                return READ_TO_END;
            double used_now = processor_seconds(process), now = clock_milliseconds();
            if (used_now == used && now - active_at > 1000 * patience)
                return READ_STALLED;
            active_at = used_now == used ? active_at : now;
            used = used_now;
            continue;
        }
        ARRAY_RESERVE(*output, output->count + READ_SIZE);
        ssize_t got = read(input, output->items + output->count, READ_SIZE);
        if (got == 0 || (got < 0 && errno != EINTR))
            return READ_TO_END;
        output->count += (size_t)MAX(got, 0);
    }
    return READ_TOO_MUCH;
}

static ChildOutcome outcome_of(int status, ByteArray *output) {
    size_t size = sizeof LAST_WORDS;
    if (output->count >= size && !memcmp(output->items + output->count - size, LAST_WORDS, size)) {
        output->count -= size;
        return CHILD_FINISHED;
    }
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU ? CHILD_TOO_SLOW : CHILD_CRASHED;
}

ChildOutcome child_run(ChildJob *job, const void *request, size_t most_bytes, ByteArray *output) {
    // A stall is a slow disk, or a lock that another thread held at the fork (AddressSanitizer's
    // allocator has such locks). Either is worth another, more patient try.
    for (int patience = 1; patience <= 16; patience *= 4) {
        int ends[2], status = 0;
        if (pipe2(ends, O_CLOEXEC) != 0)
            return CHILD_NOT_STARTED;
        sigset_t all, hosts; // blocked until the child is rid of the host's handlers
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &hosts);
        pid_t process = fork();
        if (process == 0)
            be_child(job, request, ends[1]);
        pthread_sigmask(SIG_SETMASK, &hosts, NULL);
        close(ends[1]);
        if (process < 0) {
            close(ends[0]);
            return CHILD_NOT_STARTED;
        }
        output->count = 0;
        Reading reading = read_output(process, ends[0], patience, most_bytes, output);
        if (reading != READ_TO_END && is_running(process))
            kill(process, SIGKILL);
        close(ends[0]);
        while (waitpid(process, &status, 0) < 0 && errno == EINTR)
            continue;
        if (reading != READ_STALLED)
            return reading == READ_TO_END ? outcome_of(status, output) : CHILD_SAID_TOO_MUCH;
    }
    return CHILD_TOO_SLOW;
}
