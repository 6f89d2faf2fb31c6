#include "profiler.h"

#include <string.h>

static void add_span(void *user, const DioramaSpan *span) {
    const Profiler *profiler = user;
    trace_add(profiler->trace, span);
}

static void print_message(void *user, const DioramaDriverMessage *message) {
    (void)user;
    size_t length = strlen(message->text);
    while (length > 0 && message->text[length - 1] == '\n')
        length--;
    fprintf(stderr, "OpenGL %s%s%s: %.*s\n", message->kind, message->place ? " in " : "",
            message->place ? message->place : "", (int)length, message->text);
}

bool profiler_open(Profiler *profiler, const Options *options) {
    *profiler = (Profiler){.observer = {.span = options->trace ? add_span : NULL,
                                        .message = options->gl_debug ? print_message : NULL,
                                        .user = profiler},
                           .frame_to_capture = options->capture};
    Problems problems = problems_create();
    bool can_capture = options->capture < 0 || diorama_can_capture(problems.report);
    problems_destroy(&problems);
    return can_capture && (!options->trace || (profiler->trace = trace_open(options->trace)));
}

bool profiler_close(Profiler *profiler, bool command_succeeded) {
    bool written = !profiler->trace || trace_close(profiler->trace);
    if (command_succeeded && profiler->frame_to_capture >= 0)
        return complain("the window closed before frame %ld, so nothing was captured",
                        profiler->frame_to_capture);
    return written && !profiler->has_failed;
}

void profiler_ask_for_capture(Profiler *profiler) {
    Problems problems = problems_create();
    profiler->is_asked = diorama_can_capture(problems.report);
    problems_destroy(&problems);
}

void profiler_begin_frame(Profiler *profiler, DioramaContext *context, long number) {
    profiler->is_required = number == profiler->frame_to_capture;
    if (profiler->is_required)
        profiler->frame_to_capture = -1; // bench draws its first frame twice
    profiler->is_capturing = profiler->is_required || profiler->is_asked;
    profiler->is_asked = false;
    if (profiler->is_capturing)
        diorama_begin_capture(context);
}

void profiler_end_frame(Profiler *profiler, DioramaContext *context) {
    if (!profiler->is_capturing)
        return;
    profiler->is_capturing = false;
    Problems problems = problems_create();
    const char *path = diorama_end_capture(context, problems.report);
    problems_destroy(&problems);
    profiler->has_failed |= profiler->is_required && !path;
    if (path) {
        puts(path);
        fflush(stdout);
    }
}
