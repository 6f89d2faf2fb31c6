#include "window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail(Window *window, const char *what, const char *advice) {
    const char *reason;
    if (glfwGetError(&reason) == GLFW_NO_ERROR || !reason)
        reason = "no reason";
    snprintf(window->failure, sizeof window->failure, "%s (%.300s)%s", what, reason, advice);
    return false;
}

bool window_open(Window *window, bool for_debugging) {
    *window = (Window){.has_display = glfwInit()};
    if (!window->has_display)
        return fail(window, "there is no display to open a window on", "");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, for_debugging);
    // The window only receives finished pictures.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Diorama");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "diorama");
    window->handle = glfwCreateWindow(640, 360, "Diorama", NULL, NULL);
    if (!window->handle)
        return fail(window, "cannot open a window with OpenGL 3.3",
                    "; install a driver: on Debian or Ubuntu, libgl1 and libgl1-mesa-dri");
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    return true;
}

void window_close(Window *window) {
    free(window->title);
    glfwTerminate();
}

// The most that a size may be multiplied by and still fit on the screen.
static double room_on_screen(int width, int height) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    Rectangle area = {0};
    if (monitor)
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &area.width, &area.height);
    if (area.width <= 0 || area.height <= 0)
        return INFINITY;
    return fmin((double)area.width / width, (double)area.height / height);
}

void window_show(Window *window, int width, int height, bool exact) {
    // Windows are measured in pixels on X11, but in larger units on a scaled Wayland or Mac.
    int units, pixels;
    float display_scale;
    glfwGetWindowSize(window->handle, &units, NULL);
    glfwGetFramebufferSize(window->handle, &pixels, NULL);
    glfwGetWindowContentScale(window->handle, &display_scale, NULL);
    double scale = (double)units / pixels;
    if (!exact)
        scale = fmin(scale * display_scale, room_on_screen(width, height));
    glfwSetWindowSize(window->handle, (int)fmax(round(width * scale), 1),
                      (int)fmax(round(height * scale), 1));
    glfwShowWindow(window->handle);
}

bool window_measure(const Window *window, int *width, int *height) {
    int across, down;
    glfwGetFramebufferSize(window->handle, &across, &down);
    if (across <= 0 || down <= 0 || glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED))
        return false;
    *width = across;
    *height = down;
    return true;
}

void window_set_title(Window *window, char *title) {
    if (!window->title || strcmp(title, window->title) != 0)
        glfwSetWindowTitle(window->handle, title);
    free(window->title);
    window->title = title;
}

static GLFWmonitor *monitor_under(Rectangle place) {
    int count, x = place.x + place.width / 2, y = place.y + place.height / 2;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        Rectangle area;
        glfwGetMonitorWorkarea(monitors[i], &area.x, &area.y, &area.width, &area.height);
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(Window *window) {
    Rectangle *place = &window->before_full_screen;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place->x, place->y, place->width, place->height,
                             GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &place->x, &place->y);
    glfwGetWindowSize(window->handle, &place->width, &place->height);
    GLFWmonitor *monitor = monitor_under(*place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
}
