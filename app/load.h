// One scene being read on a thread of its own.
#pragma once

#include "options.h"

#include <pthread.h>

typedef struct {
    char *path;
    const DioramaScene *earlier; // the scene that this reads again; NULL for another file
    Options options;
    Problems problems;
    DioramaScene *scene; // once it is over; NULL after a failure
    pthread_t thread;
    bool is_over;
} Load;

// `earlier` must last until the load is over.
Load *load_begin(const char *path, const DioramaScene *earlier, const Options *options);
// Whether it is over, within so many seconds.
bool load_wait(Load *load, double seconds);
// Waits for it, and frees whatever it still has without printing any more. NULL does nothing.
void load_destroy(Load *load);
