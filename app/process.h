// What the operating system knows about this process.
#pragma once

#include <pthread.h>

// Milliseconds since an arbitrary moment.
double now_ms(void);
// When the process began, by that clock. Call it before starting a thread or waiting for anything.
double process_start_ms(void);
double peak_megabytes(void);

// A running thread, or the end of the program.
pthread_t start_thread(void *(*run)(void *), void *user);
