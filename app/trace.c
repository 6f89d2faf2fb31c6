#include "trace.h"

#include "json.h"
#include "process.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_TRACK = 1, MAIN_TRACK, MOST_THREADS = 256 };

struct Trace {
    const char *path;
    FILE *stream; // its lock guards the rest
    int error;    // the first errno
    double origin_ms;
    pthread_t threads[MOST_THREADS]; // from MAIN_TRACK on
    int thread_count;
};

// Each event is flushed whole. The format lets the closing bracket be missing, so a run that is
// interrupted or crashes leaves a trace that opens.
static void write_event(Trace *trace, const char *before, cJSON *event) {
    char *text = cJSON_PrintUnformatted(event);
    if ((fprintf(trace->stream, "%s\n%s", before, text) < 0 || fflush(trace->stream) != 0) &&
        !trace->error)
        trace->error = errno;
    free(text);
    cJSON_Delete(event);
}

static cJSON *start_event(const char *name, const char *phase, int track) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "name", name);
    cJSON_AddStringToObject(event, "ph", phase);
    cJSON_AddNumberToObject(event, "pid", 1);
    cJSON_AddNumberToObject(event, "tid", track);
    return event;
}

static cJSON *naming_event(const char *what, int track, const char *name) {
    cJSON *event = start_event(what, "M", track);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(event, "args"), "name", name);
    return event;
}

static int track_of_this_thread(Trace *trace) {
    int index = 0;
    while (index < trace->thread_count && !pthread_equal(trace->threads[index], pthread_self()))
        index++;
    if (index == trace->thread_count && index < MOST_THREADS) {
        trace->threads[trace->thread_count++] = pthread_self();
        write_event(trace, ",",
                    naming_event("thread_name", MAIN_TRACK + index, index ? "loading" : "drawing"));
    }
    return MAIN_TRACK + index;
}

Trace *trace_open(const char *path) {
    FILE *stream = fopen(path, "we");
    if (!stream) {
        complain("cannot write \"%s\": %s", path, strerror(errno));
        return NULL;
    }
    Trace *trace = allocate(1, sizeof *trace);
    *trace = (Trace){.path = path, .stream = stream, .origin_ms = now_ms()};
    write_event(trace, "[", naming_event("process_name", MAIN_TRACK, "diorama"));
    write_event(trace, ",", naming_event("thread_name", GPU_TRACK, "GPU"));
    track_of_this_thread(trace);
    return trace;
}

static double microseconds(const Trace *trace, double clock_ms) {
    return round((clock_ms - trace->origin_ms) * 1000);
}

void trace_add(Trace *trace, const DioramaSpan *span) {
    flockfile(trace->stream);
    cJSON *event =
        start_event(span->name, "X", span->on_gpu ? GPU_TRACK : track_of_this_thread(trace));
    // Rounding the ends, not the length, keeps an inner span inside its outer one.
    double began = microseconds(trace, span->began_ms);
    cJSON_AddStringToObject(event, "cat", span->on_gpu ? "gpu" : "cpu");
    cJSON_AddNumberToObject(event, "ts", began);
    cJSON_AddNumberToObject(event, "dur", microseconds(trace, span->ended_ms) - began);
    cJSON *arguments = cJSON_AddObjectToObject(event, "args");
    if (span->detail)
        cJSON_AddStringToObject(arguments, "of", span->detail);
    if (span->draw_calls) {
        cJSON_AddNumberToObject(arguments, "draw_calls", (double)span->draw_calls);
        cJSON_AddNumberToObject(arguments, "triangles", (double)span->triangles);
    }
    write_event(trace, ",", event);
    funlockfile(trace->stream);
}

bool trace_close(Trace *trace) {
    fputs("\n]\n", trace->stream);
    if (fclose(trace->stream) != 0 && !trace->error)
        trace->error = errno;
    bool written =
        !trace->error || complain("cannot write \"%s\": %s", trace->path, strerror(trace->error));
    free(trace);
    return written;
}
