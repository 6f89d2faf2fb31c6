// A small thread pool for loops whose turns are independent.
#pragma once

#include <stddef.h>

enum { MOST_WORKERS = 8 };

typedef struct Workers Workers;

// `worker` is below MOST_WORKERS and differs between threads, so it can index scratch memory.
typedef void Job(void *context, size_t index, size_t worker);

Workers *workers_create(void);
void workers_destroy(Workers *workers);

// Calls `job` for each index below `count` and returns when all are done; the caller works too.
// With no pool, or from inside another job, the calls are made in order on the calling thread.
void workers_run(Workers *workers, size_t count, Job *job, void *context);
