#include "scene_input.h"

#include <math.h>
#include <string.h>

static const double LONGEST_CLICK = 4; // any farther is a drag

// As a scene names it; empty for a key that is always the window's.
static const char *name_key(int code, char letter[2]) {
    static const char *const names[GLFW_KEY_LAST + 1] = {
        [GLFW_KEY_SPACE] = "Space", [GLFW_KEY_ENTER] = "Enter", [GLFW_KEY_KP_ENTER] = "Enter",
        [GLFW_KEY_TAB] = "Tab",     [GLFW_KEY_LEFT] = "Left",   [GLFW_KEY_RIGHT] = "Right",
        [GLFW_KEY_UP] = "Up",       [GLFW_KEY_DOWN] = "Down",   [GLFW_KEY_BACKSPACE] = "Backspace",
    };
    // GLFW's codes for letters and digits are their ASCII codes.
    letter[0] = (char)((code >= 'A' && code <= 'Z') || (code >= '0' && code <= '9') ? code : 0);
    letter[1] = 0;
    return names[code] ? names[code] : letter;
}

// GLFW releases every key when the window loses the keyboard.
bool scene_input_key(SceneInput *input, Showing showing, int code, int change, int modifiers) {
    if (code == GLFW_KEY_UNKNOWN)
        return false;
    char letter[2];
    const char *name = name_key(code, letter);
    bool is_the_windows = modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER) ||
                          (code == GLFW_KEY_SPACE && modifiers & GLFW_MOD_SHIFT); // so it can pause
    bool is_the_scenes = change == GLFW_PRESS
                             ? !is_the_windows && diorama_uses_key(showing.scene, name)
                             : input->is_held[code];
    if (is_the_scenes && change != GLFW_REPEAT) {
        input->is_held[code] = change == GLFW_PRESS;
        diorama_key(showing.scene, name, input->is_held[code], showing.frame->time, showing.report);
    }
    return is_the_scenes;
}

bool scene_input_button(SceneInput *input, Showing showing, GLFWwindow *window, bool is_down) {
    bool is_click = input->may_be_click && !is_down;
    input->may_be_click = is_down;
    if (is_down)
        memcpy(input->pressed_at, input->cursor, sizeof input->cursor);
    int width;
    glfwGetWindowSize(window, &width, NULL);
    if (!is_click || width <= 0)
        return false;
    double pixels = (double)showing.frame->width / width;
    return diorama_click(showing.scene, showing.frame, input->pressed_at[0] * pixels,
                         input->pressed_at[1] * pixels, showing.report);
}

void scene_input_cursor(SceneInput *input, double x, double y) {
    input->cursor[0] = x;
    input->cursor[1] = y;
    if (hypot(x - input->pressed_at[0], y - input->pressed_at[1]) > LONGEST_CLICK)
        input->may_be_click = false;
}
