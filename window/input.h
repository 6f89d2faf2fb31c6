// Gathers held keys, drags, the wheel and a gamepad into one DioramaMotion a step.
#pragma once

#include "gamepad.h"
#include "keys.h"

#include <diorama.h>

enum { HELD_ACTIONS = ACTION_HURRY + 1 };

typedef struct {
    // A bit for each key of the action's binding. `pressed` remembers a tap that is already over.
    unsigned down[HELD_ACTIONS], pressed[HELD_ACTIONS];
    double step_began; // in seconds
    double cursor[2];  // in heights of the view, y up
    bool turning, panning;
    DioramaMotion mouse;
    GLFWgamepadstate pad;
    bool pad_is_active;
} Input;

// These take what GLFW's callbacks give. The first is true for a key whose action is due now.
bool input_key_event(Input *input, int code, int change, int modifiers, KeyMeaning *key);
void input_cursor(Input *input, GLFWwindow *window, double x, double y);
void input_buttons(Input *input, GLFWwindow *window);
// A gamepad sends no events, so it has to be asked.
void input_poll_gamepads(Input *input, double now);

// Whether the next step would move anything.
bool input_is_active(const Input *input);
// Ends the step.
DioramaMotion input_take_motion(Input *input, double now);
