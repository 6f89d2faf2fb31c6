#include "options.h"
#include "outputs.h"
#include "profiler.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static Status run_profiled(Options options) {
    Profiler profiler;
    if (!profiler_open(&profiler, &options))
        return STATUS_FAILED;
    options.profiler = &profiler;
    Status status = options.command->run(&options);
    return profiler_close(&profiler, status == STATUS_OK) ? status : STATUS_FAILED;
}

static Status run(const Options *options) {
    if (options->help) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (options->version) {
        puts("diorama " DIORAMA_VERSION);
        return STATUS_OK;
    }
    Status status = check_outputs(options);
    return status == STATUS_OK ? run_profiled(*options) : status;
}

// A software renderer frees and takes again megabytes each frame. By default glibc would hand them
// back to the system in between, and every page would fault anew.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int main(int count, char **arguments) {
    keep_freed_memory();
    signal(SIGXFSZ, SIG_IGN); // a limit on file sizes is then an error to report, like a full disk
    if (count < 2) {
        print_help(stderr);
        return STATUS_WRONG_CALL;
    }
    Options options;
    Status status = options_parse(&options, count, arguments) ? run(&options) : STATUS_WRONG_CALL;
    options_free(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
