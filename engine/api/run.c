// The ready-made window: the program's own window and input, without its overlay and its tools.
#include "api/report.h"
#include "base/system.h"
#include "input.h"
#include "scene_input.h"
#include "viewing.h"
#include "window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    DioramaScene *scene;
    DioramaReport *report;
    DioramaFrame frame;
    Window window;
    Input input;
    SceneInput scene_input;
} Run;

static Showing showing(const Run *run) {
    return (Showing){run->scene, &run->frame, run->report};
}

static void apply_motion(Run *run) {
    if (!input_is_active(&run->input))
        return;
    DioramaMotion motion = input_take_motion(&run->input, glfwGetTime());
    diorama_move(run->scene, &motion, &run->frame);
}

static void on_key(GLFWwindow *handle, int code, int scancode, int change, int modifiers) {
    (void)scancode;
    Run *run = glfwGetWindowUserPointer(handle);
    KeyMeaning key;
    if (scene_input_key(&run->scene_input, showing(run), code, change, modifiers) ||
        !input_key_event(&run->input, code, change, modifiers, &key))
        return;
    apply_motion(run);
    const char *effect;
    change_viewing(run->scene, &run->frame, key, modifiers & GLFW_MOD_SHIFT, &effect, run->report);
    if (key.action == ACTION_FULL_SCREEN)
        window_toggle_full_screen(&run->window);
    if (key.action == ACTION_QUIT)
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    Run *run = glfwGetWindowUserPointer(handle);
    scene_input_cursor(&run->scene_input, x, y);
    input_cursor(&run->input, handle, x, y);
}

static void on_button(GLFWwindow *handle, int button, int change, int modifiers) {
    (void)modifiers;
    Run *run = glfwGetWindowUserPointer(handle);
    if (button == GLFW_MOUSE_BUTTON_LEFT)
        scene_input_button(&run->scene_input, showing(run), handle, change == GLFW_PRESS);
    input_buttons(&run->input, handle);
}

static void on_wheel(GLFWwindow *handle, double sideways, double notches) {
    (void)sideways;
    Run *run = glfwGetWindowUserPointer(handle);
    run->input.mouse.zoom += (float)notches;
}

static void show_window(Run *run) {
    GLFWwindow *handle = run->window.handle;
    glfwSetWindowUserPointer(handle, run);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    DioramaSceneInfo info = diorama_scene_info(run->scene);
    run->frame = (DioramaFrame){.width = info.width, .height = info.height};
    window_set_title(&run->window, strdup(info.title));
    window_show(&run->window, info.width, info.height, false);
}

static bool play(Run *run, DioramaRenderer *renderer, DioramaUpdate *update, void *user) {
    show_window(run);
    // The clock starts after the first frame, which waits for shaders to compile.
    for (double began = NAN; !glfwWindowShouldClose(run->window.handle); glfwPollEvents()) {
        if (!window_measure(&run->window, &run->frame.width, &run->frame.height)) {
            glfwWaitEvents();
            continue;
        }
        double now = glfwGetTime(), earlier = run->frame.time;
        run->frame.time = isnan(began) ? 0 : now - began;
        input_poll_gamepads(&run->input, now);
        apply_motion(run);
        if (update && !update(user, run->scene, &run->frame, run->frame.time - earlier))
            break;
        if (!diorama_draw(renderer, &run->frame, run->report))
            return false;
        diorama_present(renderer, 0);
        glfwSwapBuffers(run->window.handle);
        began = isnan(began) ? glfwGetTime() : began;
    }
    return true;
}

bool diorama_run(DioramaScene *scene, DioramaUpdate *update, void *user, DioramaReport *report) {
    Run run = {.scene = scene, .report = report};
    char *letters = strdup(setlocale(LC_CTYPE, NULL));
    bool is_open = window_open(&run.window, false);
    if (strcmp(letters, setlocale(LC_CTYPE, NULL)) != 0) // GLFW changes it, for typed text
        setlocale(LC_CTYPE, letters);
    free(letters);
    if (!is_open)
        report_error(report->diagnostics, NOWHERE, "%s", run.window.failure);
    DioramaContext *context = is_open ? diorama_context_create(glfwGetProcAddress, report) : NULL;
    DioramaRenderer *renderer = context ? diorama_renderer_create(context, scene, report) : NULL;
    bool ran = renderer && play(&run, renderer, update, user);
    diorama_renderer_destroy(renderer);
    diorama_context_destroy(context);
    window_close(&run.window);
    return ran;
}
