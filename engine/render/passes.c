#include "render/passes.h"

#include "gpu/objects.h"

#include <assert.h>

// Drivers hold work back until it is flushed. Flushing now and then lets a GPU, or a software
// renderer's other threads, draw the start of a heavy frame while the rest is being sent.
enum { VERTICES_PER_FLUSH = 16000 };

void passes_create(Passes *passes) {
    *passes = (Passes){0};
    glGenQueries(COUNT_OF(passes->timers), passes->timers);
}

void passes_destroy(Passes *passes) {
    glDeleteQueries(COUNT_OF(passes->timers), passes->timers);
}

void passes_start_frame(Passes *passes, bool timed) {
    passes->counters = (DioramaCounters){0};
    passes->timed = timed;
    passes->unflushed_vertices = 0;
}

// The flush keeps a driver that works tile by tile from mixing one pass with the next.
static void stamp_time(const Passes *passes, size_t timer, const char *label) {
    if (!passes->timed)
        return;
    glQueryCounter(passes->timers[timer], GL_TIMESTAMP);
    gpu_label(GL_QUERY, passes->timers[timer], label);
    glFlush();
}

void pass_begin(Passes *passes, const char *name) {
    gpu_push_group(name);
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
    gpu_pop_group();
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
    if (passes->unflushed_vertices >= VERTICES_PER_FLUSH) {
        glFlush();
        passes->unflushed_vertices = 0;
    }
}

void pass_draw_fullscreen(Passes *passes, const Gpu *gpu) {
    glBindVertexArray(gpu->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    pass_count_draw(passes, 0, 0); // the counters are about the scene's geometry
}

DioramaCounters passes_read(const Passes *passes) {
    DioramaCounters counters = passes->counters;
    for (size_t i = 0; passes->timed && i < counters.pass_count; i++) {
        GLuint64 began, ended; // in nanoseconds
        glGetQueryObjectui64v(passes->timers[i], GL_QUERY_RESULT, &began);
        glGetQueryObjectui64v(passes->timers[i + 1], GL_QUERY_RESULT, &ended);
        counters.passes[i].gpu_ms = (double)(MAX(began, ended) - began) / 1e6;
    }
    return counters;
}
