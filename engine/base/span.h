// Timing a stretch of the processor's work for whoever observes the library. With no observer, the
// clock is not even read.
#pragma once

#include "base/clock.h"
#include "diorama.h"

typedef struct {
    const DioramaObserver *observer; // NULL when nobody wants spans
    DioramaSpan span;
} OpenSpan;

// `observer` and `detail` may be NULL. The strings must last until span_end.
static inline OpenSpan span_begin(const DioramaObserver *observer, const char *name,
                                  const char *detail) {
    if (!observer || !observer->span)
        return (OpenSpan){0};
    return (OpenSpan){observer, {.name = name, .detail = detail, .began_ms = clock_milliseconds()}};
}

static inline void span_end(OpenSpan *open) {
    if (!open->observer)
        return;
    open->span.ended_ms = clock_milliseconds();
    open->observer->span(open->observer->user, &open->span);
}
