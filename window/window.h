// The GLFW window as a thing on the desktop: opening it, sizing it, filling the screen.
#pragma once

#include <GLFW/glfw3.h>
#include <stdbool.h>

typedef struct {
    int x, y, width, height;
} Rectangle;

typedef struct {
    GLFWwindow *handle;
    Rectangle before_full_screen;
    char *title;
    char failure[512]; // why it did not open
    bool has_display;
} Window;

// Makes a hidden window whose context is current. Close it even if that fails.
bool window_open(Window *window, bool for_debugging);
void window_close(Window *window);

// An exact size is in pixels. Any other grows with the display's scale, and shrinks to fit on it.
void window_show(Window *window, int width, int height, bool exact);
// In pixels. False, and nothing is changed, when there is nothing to draw on.
bool window_measure(const Window *window, int *width, int *height);
// Takes over `title`, which is from malloc.
void window_set_title(Window *window, char *title);
void window_toggle_full_screen(Window *window);
