// A mutex, together with a way to wait for what it guards to change.
#pragma once

#include <pthread.h>

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Lock;

static inline void lock_create(Lock *lock) {
    pthread_mutex_init(&lock->mutex, NULL);
    pthread_cond_init(&lock->changed, NULL);
}

static inline void lock_destroy(Lock *lock) {
    pthread_cond_destroy(&lock->changed);
    pthread_mutex_destroy(&lock->mutex);
}

static inline void lock_take(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

static inline void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

// Releases it until another thread announces a change, or for less long.
static inline void lock_await_change(Lock *lock) {
    pthread_cond_wait(&lock->changed, &lock->mutex);
}

static inline void lock_announce_change(Lock *lock) {
    pthread_cond_broadcast(&lock->changed);
}
