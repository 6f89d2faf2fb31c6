// The overlay's panel of frame times, counts and passes.
#pragma once

#include <diorama.h>

enum { GRAPHED_FRAMES = 120, COUNTERS_WIDTH = 300 };

// A zeroed one is empty.
typedef struct {
    float frame_ms[GRAPHED_FRAMES]; // a ring
    size_t frame_count;
    double last_frame_at; // 0 if the window has rested since
    // What the text shows changes only a few times a second, so that it can be read.
    DioramaCounters shown;
    double shown_frame_ms, shown_at;
    size_t frames_when_shown;
} Counters;

// Call for each frame that is drawn. `is_continuous`: the next will follow at once.
void counters_note_frame(Counters *counters, DioramaRenderer *renderer, bool is_continuous);
// Whether it has yet to show the last frame.
bool counters_are_behind(const Counters *counters);
// Reads it again, unless that is too soon. Returns whether it did.
bool counters_catch_up(Counters *counters, DioramaRenderer *renderer);
void counters_lay_out(const Counters *counters);
