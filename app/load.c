#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for pthread_timedjoin_np

#include "load.h"

#include "process.h"
#include "session.h"

#include <stdlib.h>
#include <time.h>

static void *read_scene(void *user) {
    Load *load = user;
    DioramaReport *report = load->problems.report;
    load->scene = load->earlier ? diorama_scene_load_again(load->earlier, report)
                                : load_scene(&load->options, load->path, report);
    return NULL;
}

Load *load_begin(const char *path, const DioramaScene *earlier, const Options *options) {
    Load *load = allocate(1, sizeof *load);
    *load = (Load){.path = format_text("%s", path),
                   .earlier = earlier,
                   .options = *options,
                   .problems = problems_create()};
    load->thread = start_thread(read_scene, load);
    return load;
}

bool load_wait(Load *load, double seconds) {
    const long second = 1000000000;
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    long nanoseconds = until.tv_nsec + (long)(seconds * (double)second);
    until = (struct timespec){until.tv_sec + nanoseconds / second, nanoseconds % second};
    load->is_over = load->is_over || pthread_timedjoin_np(load->thread, NULL, &until) == 0;
    return load->is_over;
}

void load_destroy(Load *load) {
    if (!load)
        return;
    if (!load->is_over)
        pthread_join(load->thread, NULL);
    diorama_scene_destroy(load->scene);
    problems_discard(&load->problems);
    free(load->path);
    free(load);
}
