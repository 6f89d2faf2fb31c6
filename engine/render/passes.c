#include "render/passes.h"

#include "gpu/objects.h"

#include <assert.h>

// Drivers hold work back until it is flushed. Flushing now and then lets a software renderer's
// other threads draw the start of a heavy frame while the rest is being sent. A GPU that works tile
// by tile would write out and read back its whole target each time.
enum { VERTICES_PER_FLUSH = 16000 };

void passes_create(Passes *passes) {
    *passes = (Passes){0};
    for (TimedFrame *frame = passes->ring; frame < passes->ring + TIMED_FRAMES; frame++)
        glGenQueries(COUNT_OF(frame->timers), frame->timers);
}

void passes_destroy(Passes *passes) {
    for (TimedFrame *frame = passes->ring; frame < passes->ring + TIMED_FRAMES; frame++)
        glDeleteQueries(COUNT_OF(frame->timers), frame->timers);
}

void passes_start_frame(Passes *passes, bool timed) {
    passes->counters = (DioramaCounters){0};
    passes->timed = timed;
    passes->unflushed_vertices = 0;
    if (timed) {
        passes->newest = (passes->newest + 1) % TIMED_FRAMES;
        passes->ring[passes->newest].count = 0;
    }
}

// The flush keeps a driver that works tile by tile from mixing one pass with the next.
static void stamp_time(Passes *passes, size_t timer, const char *label) {
    if (!passes->timed)
        return;
    TimedFrame *frame = &passes->ring[passes->newest];
    frame->count = timer;
    if (timer > 0)
        frame->passes[timer - 1] = passes->counters.passes[timer - 1];
    glQueryCounter(frame->timers[timer], GL_TIMESTAMP);
    gpu_label(GL_QUERY, frame->timers[timer], label);
    glFlush();
}

void pass_begin(Passes *passes, const char *name) {
    gpu_push_group(name);
    timeline_begin(passes->timeline, name, &passes->counters);
    if (passes->depth++ > 0)
        return;
    size_t index = passes->counters.pass_count++;
    assert(index < DIORAMA_MOST_PASSES);
    passes->counters.passes[index].name = name;
    if (index == 0)
        stamp_time(passes, 0, "start");
}

void pass_end(Passes *passes) {
    size_t count = passes->counters.pass_count;
    if (--passes->depth == 0)
        stamp_time(passes, count, passes->counters.passes[count - 1].name);
    timeline_end(passes->timeline, &passes->counters);
    gpu_pop_group();
}

size_t pass_vertices_per_draw(const Passes *passes) {
    return passes->flushes_often ? VERTICES_PER_FLUSH : SIZE_MAX;
}

void pass_count_draw(Passes *passes, size_t triangles, size_t vertices) {
    DioramaCounters *counters = &passes->counters;
    DioramaPass *pass = &counters->passes[counters->pass_count - 1];
    pass->draw_calls++;
    pass->triangles += triangles;
    counters->draw_calls++;
    counters->triangles += triangles;
    counters->vertices += vertices;
    passes->unflushed_vertices += vertices;
    if (passes->flushes_often && passes->unflushed_vertices >= VERTICES_PER_FLUSH) {
        glFlush();
        passes->unflushed_vertices = 0;
    }
}

void pass_draw_fullscreen(Passes *passes, const Gpu *gpu) {
    glBindVertexArray(gpu->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    pass_count_draw(passes, 0, 0); // the counters are about the scene's geometry
}

static bool has_finished(const TimedFrame *frame) {
    GLuint is_ready = GL_FALSE;
    if (frame->count > 0)
        glGetQueryObjectuiv(frame->timers[frame->count], GL_QUERY_RESULT_AVAILABLE, &is_ready);
    return is_ready;
}

static void read_times(const TimedFrame *frame, DioramaCounters *counters) {
    counters->pass_count = frame->count;
    for (size_t i = 0; i < frame->count; i++) {
        GLuint64 began, ended; // in nanoseconds
        glGetQueryObjectui64v(frame->timers[i], GL_QUERY_RESULT, &began);
        glGetQueryObjectui64v(frame->timers[i + 1], GL_QUERY_RESULT, &ended);
        counters->passes[i] = frame->passes[i];
        counters->passes[i].gpu_ms = (double)(MAX(began, ended) - began) / 1e6;
    }
}

DioramaCounters passes_read(const Passes *passes, bool wait) {
    DioramaCounters counters = passes->counters;
    for (size_t age = 0; passes->timed && age < TIMED_FRAMES; age++) {
        const TimedFrame *frame =
            &passes->ring[(passes->newest + TIMED_FRAMES - age) % TIMED_FRAMES];
        if (wait || has_finished(frame)) {
            read_times(frame, &counters);
            break;
        }
        counters.passes_are_late = true;
    }
    return counters;
}
