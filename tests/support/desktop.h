// An X server of the test's own, and the diorama program in a window on it.
#pragma once

#include "support/program.h"

enum { SCREEN_WIDTH = 400, SCREEN_HEIGHT = 300 };

// For cmocka's group set-up and tear-down. Programs started in between open on this server.
int desktop_start(void **state);
int desktop_start_sized(int width, int height);
int desktop_stop(void **state);

// Tests the condition until it holds. Only a failing test waits for long.
#define WAIT_UNTIL(condition)                                                                      \
    for (int attempt = 0; !(condition); attempt++)                                                 \
    wait_or_fail(attempt, #condition, __FILE__, __LINE__)

void wait_or_fail(int attempt, const char *condition, const char *file, int line);

// Runs xdotool's commands, given as one string of words, and returns what they print.
__attribute__((format(printf, 1, 2))) const char *xdotool(const char *format, ...);
// The top left corner of the screen.
Snapshot snapshot_of_screen(int width, int height);

typedef struct {
    Process process;
    long window;
} Viewer;

// Returns when the window is in the top left corner, under the pointer, and has the keyboard.
#define viewer_open(...) viewer_start(WORDS(DIORAMA_PROGRAM, __VA_ARGS__))
Viewer viewer_start(const char *const *words);
// Presses Esc, and expects a quiet success.
void viewer_close(Viewer viewer);

const char *viewer_title(Viewer viewer);
bool viewer_has_size(Viewer viewer, int width, int height);
// Presses a key that prints a line, and returns that. By then all earlier input has taken effect.
const char *viewer_ask(Viewer viewer, const char *key);
