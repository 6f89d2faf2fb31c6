// Spans that nest, timed on both the processor and the GPU. The observer hears of the GPU's once
// they have finished, some frames later, so nothing waits for them.
#pragma once

#include "diorama.h"

typedef struct Timeline Timeline;

// NULL if the observer wants no spans; the other functions then do nothing.
Timeline *timeline_create(const DioramaObserver *observer);
// Waits for the spans that are left.
void timeline_destroy(Timeline *timeline);

// `name` must outlive the timeline. The counters are the frame's so far.
void timeline_begin(Timeline *timeline, const char *name, const DioramaCounters *counters);
void timeline_end(Timeline *timeline, const DioramaCounters *counters);
// Passes on those that have finished. Call it between frames.
void timeline_collect(Timeline *timeline);
