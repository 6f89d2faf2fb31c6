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
    pthread_mutex_lock(&load->lock);
    load->is_over = true;
    pthread_cond_signal(&load->ended);
    pthread_mutex_unlock(&load->lock);
    return NULL;
}

Load *load_begin(const char *path, const DioramaScene *earlier, const Options *options) {
    Load *load = allocate(1, sizeof *load);
    *load = (Load){.path = format_text("%s", path),
                   .earlier = earlier,
                   .options = *options,
                   .problems = problems_create()};
    pthread_mutex_init(&load->lock, NULL);
    pthread_cond_init(&load->ended, NULL);
    load->thread = start_thread(read_scene, load);
    return load;
}

bool load_wait(Load *load, double seconds) {
    const long second = 1000000000;
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    long nanoseconds = until.tv_nsec + (long)(seconds * (double)second);
    until = (struct timespec){until.tv_sec + nanoseconds / second, nanoseconds % second};
    pthread_mutex_lock(&load->lock);
    while (!load->is_over && pthread_cond_timedwait(&load->ended, &load->lock, &until) == 0)
        continue;
    bool is_over = load->is_over;
    pthread_mutex_unlock(&load->lock);
    return is_over;
}

void load_destroy(Load *load) {
    if (!load)
        return;
    pthread_join(load->thread, NULL);
    pthread_cond_destroy(&load->ended);
    pthread_mutex_destroy(&load->lock);
    diorama_scene_destroy(load->scene);
    problems_discard(&load->problems);
    free(load->path);
    free(load);
}
