// The ready-made window: the program's own window and input, without its overlay and its tools.
#include "api/report.h"
#include "base/system.h"
#include "controller.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool play(Controller *controller, DioramaRenderer *renderer, DioramaUpdate *update,
                 void *user) {
    Window *window = &controller->window;
    DioramaScene *scene = controller->showing.scene;
    DioramaFrame *frame = controller->showing.frame;
    DioramaSceneInfo info = diorama_scene_info(scene);
    controller_listen(controller);
    window_set_title(window, strdup(info.title));
    window_show(window, info.width, info.height, false);
    // The clock starts after the first frame, which waits for shaders to compile.
    for (double began = NAN; !glfwWindowShouldClose(window->handle); glfwPollEvents()) {
        if (!window_measure(window, &frame->width, &frame->height)) {
            glfwWaitEvents();
            continue;
        }
        double earlier = frame->time;
        frame->time = isnan(began) ? 0 : glfwGetTime() - began;
        controller_move(controller);
        if (update && !update(user, scene, frame, frame->time - earlier))
            break;
        if (!diorama_draw(renderer, frame, controller->showing.report))
            return false;
        diorama_present(renderer, 0);
        glfwSwapBuffers(window->handle);
        began = isnan(began) ? glfwGetTime() : began;
    }
    return true;
}

bool diorama_run(DioramaScene *scene, DioramaUpdate *update, void *user, DioramaReport *report) {
    Controller controller = {.showing = {scene, &(DioramaFrame){0}, report}};
    char *letters = strdup(setlocale(LC_CTYPE, NULL));
    bool is_open = window_open(&controller.window, false);
    if (strcmp(letters, setlocale(LC_CTYPE, NULL)) != 0) // GLFW changes it, for typed text
        setlocale(LC_CTYPE, letters);
    free(letters);
    if (!is_open)
        report_error(report->diagnostics, NOWHERE, "%s", controller.window.failure);
    DioramaContext *context = is_open ? diorama_context_create(glfwGetProcAddress, report) : NULL;
    DioramaRenderer *renderer = context ? diorama_renderer_create(context, scene, report) : NULL;
    bool ran = renderer && play(&controller, renderer, update, user);
    diorama_renderer_destroy(renderer);
    diorama_context_destroy(context);
    window_close(&controller.window);
    return ran;
}
