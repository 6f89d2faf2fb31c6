// What the window shows over the picture: messages, help, counters and the inspector.
#pragma once

#include "../session.h"
#include "controller.h"

#include <GLFW/glfw3.h>

typedef struct Overlay Overlay;

// The session may still be empty, and may change its scene. `paused` is the window's clock's.
Overlay *overlay_create(GLFWwindow *window, Session *session, bool *paused);
// Before the window closes.
void overlay_destroy(Overlay *overlay);

// ---- Messages. Each copies its text, and takes the place of the last of its kind ---------------

// Any number of lines, which stay until NULL is given.
void overlay_show_error(Overlay *overlay, const char *text);
// Likewise for a report's errors; one that has none clears it.
void overlay_show_report(Overlay *overlay, const DioramaReport *report);
// A line that fades.
void overlay_show_notice(Overlay *overlay, const char *text);
// A line and a bar, until NULL is given. `share` is from 0 to 1, or negative for no bar.
void overlay_show_progress(Overlay *overlay, const char *text, double share);

typedef enum { ANSWER_PENDING, ANSWER_LEAVE, ANSWER_STAY } Answer;

// Whether the scene may be closed. Where that would lose changes, the user is asked to save or to
// discard them: call it again in each turn of the window's loop until there is an answer.
Answer overlay_ask_to_leave(Overlay *overlay);

// ---- Frames ------------------------------------------------------------------------------------

// How many seconds may pass before it must be drawn again: 0 for none, INFINITY when it is still.
double overlay_patience(const Overlay *overlay);
// Call once a turn of the window's loop, after the clock has advanced and before drawing. Returns
// whether the overlay needs the scene drawn again.
bool overlay_update(Overlay *overlay);
// Whether frames should have `time_passes`.
bool overlay_times_passes(const Overlay *overlay);
// Draws over the bound framebuffer, as diorama_present leaves it.
void overlay_draw(Overlay *overlay);

// ---- Input -------------------------------------------------------------------------------------

// True if the event was the overlay's alone.
bool overlay_take(Overlay *overlay, const WindowEvent *event);
// Shows or hides a panel; does nothing for any other action.
void overlay_perform(Overlay *overlay, Action action);
// Clicks in the picture are then the inspector's.
bool overlay_is_inspecting(const Overlay *overlay);
