#include "keys.h"

#include <GLFW/glfw3.h>

// GLFW's codes for letters and digits are their ASCII codes.
const Binding key_table[] = {
    {"W A S D Q E",
     "move forward, left, back, right, down, up",
     ACTION_MOVE,
     {'A', 'D', 'Q', 'E', 'S', 'W'}},
    {"Shift", "move faster", ACTION_HURRY, {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT}},
    {"drag", "look around, or orbit", ACTION_ONLY_LISTED, {0}},
    {"right or middle drag", "pan", ACTION_ONLY_LISTED, {0}},
    {"wheel", "zoom", ACTION_ONLY_LISTED, {0}},
    {"arrows",
     "steer the chased object",
     ACTION_STEER,
     {GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_DOWN, GLFW_KEY_UP}},
    {"1 to 9",
     "use that camera",
     ACTION_PICK_CAMERA,
     {'1', '2', '3', '4', '5', '6', '7', '8', '9'}},
    {"C", "use the next camera", ACTION_NEXT_CAMERA, {'C'}},
    {"0", "fly freely from here", ACTION_FLY, {'0'}},
    {"P, Shift+P", "the next, the previous effect", ACTION_CYCLE_EFFECT, {'P'}},
    {"M, Shift+M", "the next, the previous --view mode", ACTION_CYCLE_VIEW, {'M'}},
    {"B, G, V",
     "show bounds, show a grid, freeze the culling frustum",
     ACTION_TOGGLE_GUIDE,
     {'B', 'G', 'V'}},
    {"Space",
     "pause, or go on; Shift+Space where the scene takes Space",
     ACTION_PAUSE,
     {GLFW_KEY_SPACE}},
    {", .", "step a frame back, forward", ACTION_STEP, {GLFW_KEY_COMMA, GLFW_KEY_PERIOD}},
    {"Home", "restart", ACTION_RESTART, {GLFW_KEY_HOME}},
    {"K", "print and copy the view as a camera in JSON", ACTION_PRINT_CAMERA, {'K'}},
    {"H, F1", "show or hide this list", ACTION_HELP, {'H', GLFW_KEY_F1}},
    {"F2", "save a screenshot", ACTION_SCREENSHOT, {GLFW_KEY_F2}},
    {"F3", "counters and a graph of frame times", ACTION_COUNTERS, {GLFW_KEY_F3}},
    {"F4", "the inspector; click in the picture to select", ACTION_INSPECTOR, {GLFW_KEY_F4}},
    {"Ctrl+S", "save the inspector's changes", ACTION_ONLY_LISTED, {0}},
    {"F5", "reload; saving a file does it too", ACTION_RELOAD, {GLFW_KEY_F5}},
    {"F9", "capture a frame, under RenderDoc", ACTION_CAPTURE, {GLFW_KEY_F9}},
    {"PageUp, PageDown",
     "the previous, the next scene in the folder",
     ACTION_STEP_SCENE,
     {GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN}},
    {"F11", "full screen", ACTION_FULL_SCREEN, {GLFW_KEY_F11}},
    {"Esc", "quit", ACTION_QUIT, {GLFW_KEY_ESCAPE}},
    {0},
};

bool find_key(int key, KeyMeaning *meaning) {
    for (const Binding *binding = key_table; binding->label; binding++) {
        for (int i = 0; i < MOST_KEYS_PER_BINDING && binding->keys[i]; i++) {
            if (binding->keys[i] == key) {
                *meaning = (KeyMeaning){binding->action, i};
                return true;
            }
        }
    }
    return false;
}
