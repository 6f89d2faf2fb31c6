// A frame as a list of named passes: each is a debug group, with its own counts and GPU time.
#pragma once

#include "diorama.h"
#include "gpu/gpu.h"

enum { TIMED_FRAMES = 4 }; // drivers let the GPU fall at most three frames behind

typedef struct {
    GLuint timers[DIORAMA_MOST_PASSES + 1]; // when the first pass began, and when each ended
    DioramaPass passes[DIORAMA_MOST_PASSES];
    size_t count;
} TimedFrame;

typedef struct {
    DioramaCounters counters;
    TimedFrame ring[TIMED_FRAMES];
    size_t newest;      // in `ring`
    Timeline *timeline; // may be NULL
    size_t unflushed_vertices;
    bool flushes_often;
    int depth; // of passes within passes
    bool timed;
} Passes;

void passes_create(Passes *passes);
void passes_destroy(Passes *passes);
void passes_start_frame(Passes *passes, bool timed);

// A pass inside another is only a debug group: the outer one has its counts and its time. `name`
// must outlive the frame.
void pass_begin(Passes *passes, const char *name);
void pass_end(Passes *passes);
// A draw that is much larger keeps the driver's other threads waiting.
size_t pass_vertices_per_draw(const Passes *passes);
// Call after each draw.
void pass_count_draw(Passes *passes, size_t triangles, size_t vertices);

// Draws one triangle over the whole viewport, for a program built on "fullscreen.vert".
void pass_draw_fullscreen(Passes *passes, const Gpu *gpu);

// With `wait`, waits for the GPU if the frame was timed. Without, gives the passes of the latest
// timed frame that has finished.
DioramaCounters passes_read(const Passes *passes, bool wait);
