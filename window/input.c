#include "input.h"

#include <math.h>
#include <string.h>

static const float HURRY_FACTOR = 4;
// A tap counts for at least the first. After a stall, a held key counts for at most the second.
static const double SHORTEST_TAP = 1.0 / 60, LONGEST_STEP = 0.25;

static unsigned active_keys(const Input *input, Action action) {
    return input->down[action] | input->pressed[action];
}

static bool has_active_keys(const Input *input) {
    return active_keys(input, ACTION_MOVE) || active_keys(input, ACTION_STEER);
}

// False if the key is not of the kind that is held.
static bool hold_key(Input *input, KeyMeaning key, bool is_down, bool with_shift, double now) {
    if ((int)key.action >= HELD_ACTIONS)
        return false;
    unsigned bit = 1u << key.index;
    if (!is_down) {
        input->down[key.action] &= ~bit;
        return true;
    }
    if (!has_active_keys(input)) // time spent waiting for a key is not time that it was held
        input->step_began = now;
    input->down[key.action] |= bit;
    if (key.action != ACTION_HURRY) {
        input->pressed[key.action] |= bit;
        input->pressed[ACTION_HURRY] |= with_shift;
    }
    return true;
}

bool input_key_event(Input *input, int code, int change, int modifiers, KeyMeaning *key) {
    bool is_down = change != GLFW_RELEASE;
    bool for_the_desktop = modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER);
    if (!find_key(code, key) || (change == GLFW_REPEAT && key->action != ACTION_STEP) ||
        (is_down && for_the_desktop))
        return false;
    return !hold_key(input, *key, is_down, modifiers & GLFW_MOD_SHIFT, glfwGetTime()) && is_down;
}

void input_buttons(Input *input, GLFWwindow *window) {
    input->turning = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT);
    input->panning = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) ||
                     glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_MIDDLE);
}

void input_cursor(Input *input, GLFWwindow *window, double x, double y) {
    int height;
    glfwGetWindowSize(window, NULL, &height);
    if (height <= 0)
        return;
    x /= height;
    y /= -height;
    float *drag = input->panning ? input->mouse.pan : input->turning ? input->mouse.turn : NULL;
    if (drag) {
        drag[0] += (float)(x - input->cursor[0]);
        drag[1] += (float)(y - input->cursor[1]);
    }
    input->cursor[0] = x;
    input->cursor[1] = y;
}

void input_poll_gamepads(Input *input, double now) {
    bool was_active = input->pad_is_active;
    input->pad_is_active = false;
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST && !input->pad_is_active; id++)
        input->pad_is_active = glfwGetGamepadState(id, &input->pad) &&
                               gamepad_add_motion(&input->pad, &(DioramaMotion){0});
    if (!was_active && !has_active_keys(input))
        input->step_began = now;
}

bool input_is_active(const Input *input) {
    const DioramaMotion *mouse = &input->mouse;
    return has_active_keys(input) || input->pad_is_active || mouse->turn[0] != 0 ||
           mouse->turn[1] != 0 || mouse->pan[0] != 0 || mouse->pan[1] != 0 || mouse->zoom != 0;
}

static float read_axis(const Input *input, Action action, int axis) {
    unsigned pair = active_keys(input, action) >> 2 * axis;
    return (float)(pair >> 1 & 1) - (float)(pair & 1);
}

DioramaMotion input_take_motion(Input *input, double now) {
    DioramaMotion motion = input->mouse;
    bool tapped = input->pressed[ACTION_MOVE] || input->pressed[ACTION_STEER];
    motion.seconds =
        (float)fmin(fmax(now - input->step_began, tapped ? SHORTEST_TAP : 0), LONGEST_STEP);
    float speed = active_keys(input, ACTION_HURRY) ? HURRY_FACTOR : 1;
    for (int axis = 0; axis < 3; axis++)
        motion.move[axis] = speed * read_axis(input, ACTION_MOVE, axis);
    for (int axis = 0; axis < 2; axis++)
        motion.steer[axis] = read_axis(input, ACTION_STEER, axis);
    if (input->pad_is_active)
        gamepad_add_motion(&input->pad, &motion);
    input->mouse = (DioramaMotion){0};
    input->step_began = now;
    memset(input->pressed, 0, sizeof input->pressed);
    return motion;
}
