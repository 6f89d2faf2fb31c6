// A window whose keys, mouse and gamepad act on a scene: they fire its events, move its cameras and
// choose how it is seen.
#pragma once

#include "input.h"
#include "scene_input.h"
#include "window.h"

// What GLFW's callbacks give.
typedef struct {
    enum { EVENT_KEY, EVENT_CHARACTER, EVENT_CURSOR, EVENT_BUTTON, EVENT_WHEEL, EVENT_DROP } kind;
    int code; // of the key, the character or the button
    int change, modifiers;
    double x, y;      // the cursor's place, or the wheel's notches
    const char *path; // that was dropped
} WindowEvent;

typedef struct {
    Window window;
    Showing showing; // its owner keeps this current
    // For an owner with tools of its own; either may be NULL. The first sees each event before the
    // scene does, and gives true to keep it. The second gets the actions that are not done here.
    bool (*intercept)(void *owner, const WindowEvent *event);
    void (*perform)(void *owner, KeyMeaning key);
    void *owner;
    bool withholds_clicks; // from the scene's events; a drag still moves the camera
    bool stale;            // the picture needs drawing again; its owner clears this
    const char *effect;    // in place of the scene's own; may be NULL
    Input input;
    SceneInput scene_input;
} Controller;

// The window must be open, and the controller must stay where it is.
void controller_listen(Controller *controller);
// Call it once a frame, after GLFW's events.
void controller_move(Controller *controller);
