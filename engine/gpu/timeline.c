#include "gpu/timeline.h"

#include "base/array.h"
#include "base/span.h"
#include "gpu/objects.h"

#include <string.h>

enum { MOST_PENDING = 1024 }; // a GPU that is further behind is waited for

typedef struct {
    OpenSpan on_processor;
    GLuint began, ended; // timestamp queries
    bool is_outermost;
} Entry;

struct Timeline {
    const DioramaObserver *observer;
    ARRAY(Entry) open;    // the innermost last
    ARRAY(Entry) pending; // in the order that they ended
};

Timeline *timeline_create(const DioramaObserver *observer) {
    if (!observer->span)
        return NULL;
    Timeline *timeline = NEW(Timeline, 1);
    timeline->observer = observer;
    return timeline;
}

// The flush keeps a driver that works tile by tile from mixing one span with the next.
static GLuint stamp_time(const char *label) {
    GLuint query;
    glGenQueries(1, &query);
    glQueryCounter(query, GL_TIMESTAMP);
    gpu_label(GL_QUERY, query, label);
    glFlush();
    return query;
}

void timeline_begin(Timeline *timeline, const char *name, const DioramaCounters *counters) {
    if (!timeline)
        return;
    Entry entry = {.on_processor = span_begin(timeline->observer, name, NULL)};
    entry.on_processor.span.draw_calls = counters->draw_calls;
    entry.on_processor.span.triangles = counters->triangles;
    entry.began = stamp_time(name);
    ARRAY_PUSH(timeline->open, entry);
}

void timeline_end(Timeline *timeline, const DioramaCounters *counters) {
    if (!timeline)
        return;
    Entry entry = timeline->open.items[--timeline->open.count];
    DioramaSpan *span = &entry.on_processor.span;
    span->draw_calls = counters->draw_calls - span->draw_calls;
    span->triangles = counters->triangles - span->triangles;
    entry.is_outermost = timeline->open.count == 0;
    entry.ended = stamp_time(span->name);
    span_end(&entry.on_processor);
    ARRAY_PUSH(timeline->pending, entry);
}

static bool has_finished(const Entry *entry) {
    GLuint is_ready;
    glGetQueryObjectuiv(entry->ended, GL_QUERY_RESULT_AVAILABLE, &is_ready);
    return is_ready;
}

static double take_milliseconds(GLuint query) {
    GLuint64 nanoseconds;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    glDeleteQueries(1, &query);
    return (double)nanoseconds / 1e6;
}

// How far the processor's clock is ahead of the GPU's. The two drift apart, so it is not kept.
static double clock_lead(void) {
    GLint64 nanoseconds;
    glGetInteger64v(GL_TIMESTAMP, &nanoseconds);
    return clock_milliseconds() - (double)nanoseconds / 1e6;
}

static void pass_on(Timeline *timeline, size_t count) {
    if (count == 0)
        return;
    Entry *entries = timeline->pending.items;
    double lead = clock_lead();
    for (size_t i = 0; i < count; i++) {
        DioramaSpan span = entries[i].on_processor.span;
        span.on_gpu = true;
        span.began_ms = lead + take_milliseconds(entries[i].began);
        span.ended_ms = lead + take_milliseconds(entries[i].ended);
        span.ended_ms = MAX(span.began_ms, span.ended_ms);
        timeline->observer->span(timeline->observer->user, &span);
    }
    timeline->pending.count -= count;
    memmove(entries, entries + count, timeline->pending.count * sizeof *entries);
}

// A span goes with those inside it, so that one lead moves them all and they still nest.
void timeline_collect(Timeline *timeline) {
    if (!timeline)
        return;
    size_t count = timeline->pending.count;
    while (count > 0 && count <= MOST_PENDING &&
           !(timeline->pending.items[count - 1].is_outermost &&
             has_finished(&timeline->pending.items[count - 1])))
        count--;
    pass_on(timeline, count);
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline)
        return;
    pass_on(timeline, timeline->pending.count);
    ARRAY_FREE(timeline->open);
    ARRAY_FREE(timeline->pending);
    free(timeline);
}
