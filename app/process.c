#include "process.h"

#include "messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

double now_ms(void) {
    return read_clock(CLOCK_MONOTONIC);
}

// The kernel's own record counts in steps of 10 ms. Until now one thread has been busy loading
// libraries, so the processor time used is the more exact age.
double process_start_ms(void) {
    return now_ms() - read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

// getrusage would count the memory of whichever program started this one.
double peak_megabytes(void) {
    static const char label[] = "VmHWM:";
    double kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        return 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            kilobytes = strtod(line + strlen(label), NULL);
    fclose(status);
    return kilobytes / 1024;
}

pthread_t start_thread(void *(*run)(void *), void *user) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, user);
    if (error) {
        complain("cannot start a thread: %s", strerror(error));
        exit(STATUS_FAILED);
    }
    return thread;
}
