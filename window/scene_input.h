// Passes the window's keys and clicks to the scene's events.
#pragma once

#include <GLFW/glfw3.h>
#include <diorama.h>

// The scene, and its latest frame.
typedef struct {
    DioramaScene *scene;
    DioramaFrame *frame;
    DioramaReport *report;
} Showing;

typedef struct {
    bool is_held[GLFW_KEY_LAST + 1]; // by a press that the scene had
    double cursor[2], pressed_at[2]; // in the window's own units
    bool may_be_click;
} SceneInput;

// Each gives true if the scene had it.
bool scene_input_key(SceneInput *input, Showing showing, int code, int change, int modifiers);
bool scene_input_button(SceneInput *input, Showing showing, GLFWwindow *window, bool is_down);

void scene_input_cursor(SceneInput *input, double x, double y);
