// Ctrl-C and its relatives end the program at once, but not halfway through writing a file, and not
// before a helper process and its unfinished file are gone.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    pthread_t watcher;
    sigset_t signals;
    atomic_bool dismissed;
    pthread_mutex_t lock;
    pthread_cond_t released;
    int holds;
    bool arrived;
    // These change only under a hold.
    pid_t helper;      // the leader of a process group; 0 for none
    const char *draft; // NULL for none
} Interrupt;

// Call it before any other thread starts, as they must all leave the signals to the watcher.
void interrupt_watch(Interrupt *interrupt);
void interrupt_unwatch(Interrupt *interrupt);

// A signal waits for the work between these two. Once one has arrived, a hold never returns.
void interrupt_hold(Interrupt *interrupt);
void interrupt_release(Interrupt *interrupt);
