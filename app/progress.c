#include "progress.h"

#include "process.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { MS_BETWEEN_UPDATES = 100 };

static void print_time_left(double ms) {
    long seconds = lround(ceil(ms / 1000));
    if (seconds < 3600)
        fprintf(stderr, ", %ld:%02ld left", seconds / 60, seconds % 60);
    else
        fprintf(stderr, ", %ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void progress_show(Progress *progress, long done, long total) {
    static const char bar[] = "########################";
    const int width = sizeof bar - 1;
    if (total < 2 || !isatty(STDERR_FILENO))
        return;
    if (done >= total) {
        fputs("\r\033[K", stderr);
        return;
    }
    // The pace is measured from the first call, as the frame before it also compiled shaders.
    double now = now_ms();
    if (progress->began_ms == 0)
        *progress = (Progress){.began_ms = now, .done_at_first = done};
    long timed = done - progress->done_at_first;
    if (timed > 1 && now - progress->shown_ms < MS_BETWEEN_UPDATES)
        return;
    progress->shown_ms = now;
    fprintf(stderr, "\r[%-*.*s] %ld of %ld frames", width, (int)(width * done / total), bar, done,
            total);
    if (timed > 0)
        print_time_left((now - progress->began_ms) / (double)timed * (double)(total - done));
    fputs("\033[K", stderr);
}
