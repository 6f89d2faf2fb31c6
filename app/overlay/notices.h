// The overlay's messages: an error that stays, a line that fades, and the progress of a long job.
#pragma once

#include <stdbool.h>

// The texts are from malloc, or NULL.
typedef struct {
    char *error, *notice, *progress;
    double notice_ends; // by GLFW's clock
    double progress_share;
    bool notice_is_hint; // left out where it would hide the picture
} Notices;

void notices_set_error(Notices *notices, const char *text);
void notices_set_notice(Notices *notices, const char *text);
void notices_set_progress(Notices *notices, const char *text, double share);
void notices_free(Notices *notices);

bool notices_are_shown(const Notices *notices);
// Seconds until they look different.
double notices_patience(const Notices *notices);
// These three are how much of the window other panels take.
void notices_lay_out(Notices *notices, float left, float right, float bottom);
