#include "base/workers.h"

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

typedef struct {
    Job *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    size_t joined, working; // helper threads
} Loop;

struct Workers {
    pthread_t threads[MOST_WORKERS - 1];
    size_t thread_count;
    pthread_mutex_t lock;
    pthread_cond_t loop_started, helper_left;
    Loop *loop;
    bool closing;
};

static void take_turns(Loop *loop, size_t worker) {
    for (size_t index; (index = atomic_fetch_add(&loop->next_index, 1)) < loop->count;)
        loop->job(loop->context, index, worker);
}

static void *help(void *argument) {
    Workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    while (!workers->closing) {
        Loop *loop = workers->loop;
        if (!loop || atomic_load(&loop->next_index) >= loop->count) {
            pthread_cond_wait(&workers->loop_started, &workers->lock);
            continue;
        }
        size_t worker = ++loop->joined;
        loop->working++;
        pthread_mutex_unlock(&workers->lock);
        take_turns(loop, worker);
        pthread_mutex_lock(&workers->lock);
        loop->working--;
        pthread_cond_signal(&workers->helper_left);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_create(void) {
    Workers *workers = NEW(Workers, 1);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->loop_started, NULL);
    pthread_cond_init(&workers->helper_left, NULL);
    // Signals are for the host's threads, but for those that a fault in ours would raise.
    sigset_t blocked, hosts;
    sigfillset(&blocked);
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &hosts);
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    while ((long)workers->thread_count + 1 < MIN(cores, MOST_WORKERS) &&
           pthread_create(&workers->threads[workers->thread_count], NULL, help, workers) == 0)
        workers->thread_count++;
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    return workers;
}

void workers_destroy(Workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_cond_broadcast(&workers->loop_started);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->helper_left);
    pthread_cond_destroy(&workers->loop_started);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

// False when the pool is busy with another loop.
static bool share_loop(Workers *workers, Loop *loop) {
    pthread_mutex_lock(&workers->lock);
    bool idle = !workers->loop;
    if (idle) {
        workers->loop = loop;
        pthread_cond_broadcast(&workers->loop_started);
    }
    pthread_mutex_unlock(&workers->lock);
    return idle;
}

void workers_run(Workers *workers, size_t count, Job *job, void *context) {
    Loop loop = {.job = job, .context = context, .count = count};
    bool shared = workers && count > 1 && share_loop(workers, &loop);
    take_turns(&loop, 0);
    if (!shared)
        return;
    pthread_mutex_lock(&workers->lock);
    while (loop.working > 0)
        pthread_cond_wait(&workers->helper_left, &workers->lock);
    workers->loop = NULL;
    pthread_mutex_unlock(&workers->lock);
}
