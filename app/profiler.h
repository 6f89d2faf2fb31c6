// What --trace, --gl-debug, --capture and F9 do.
#pragma once

#include "options.h"
#include "trace.h"

typedef struct Profiler {
    DioramaObserver observer; // for the context and the scenes
    Trace *trace;             // NULL without --trace
    long frame_to_capture;    // by --capture; -1 when there is none left
    bool is_asked;            // by F9, for the next frame
    bool is_capturing, is_required;
    bool has_failed; // a capture that --capture required
} Profiler;

// False after complaining. It must stay where it is until it is closed.
bool profiler_open(Profiler *profiler, const Options *options);
// False, after complaining, if something that the options asked for was not done.
bool profiler_close(Profiler *profiler, bool command_succeeded);

// Captures the next frame. If that cannot be, it says why and the program goes on.
void profiler_ask_for_capture(Profiler *profiler);
// These go around all the drawing of a frame. A capture's path is printed.
void profiler_begin_frame(Profiler *profiler, DioramaContext *context, long number);
void profiler_end_frame(Profiler *profiler, DioramaContext *context);
