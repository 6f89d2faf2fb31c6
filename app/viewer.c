// The scene in a window: the clock, what the keys do, and the loop that draws.
#include "commands.h"
#include "controller.h"
#include "json.h"
#include "loader.h"
#include "outputs.h"
#include "overlay/overlay.h"
#include "profiler.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

// In seconds: how often files and gamepads are looked at; how long a load may hold up the frames;
// and how long the first may take before the window opens without it.
static const double POLLING_TIME = 0.02, LOAD_PATIENCE = 0.05, FIRST_LOAD_PATIENCE = 0.5;

typedef struct {
    Session session;
    Controller controller;
    Overlay *overlay;
    Loader *loader;
    bool has_scene;   // until then, the session has an empty one
    bool draw_failed; // the last time
    double ticked_at; // when the scene's time was last advanced, by GLFW's clock
    bool paused;
} Viewer;

static DioramaCamera current_camera(const Viewer *viewer) {
    return diorama_camera(viewer->session.scene, &viewer->session.frame);
}

static bool draw(Viewer *viewer) {
    Session *session = &viewer->session;
    return diorama_draw(session->renderer, &session->frame, session->problems.report);
}

// ---- Keys --------------------------------------------------------------------------------------

static void print_line(const char *line) {
    puts(line);
    fflush(stdout);
}

static void print_camera(Viewer *viewer) {
    DioramaCamera camera = current_camera(viewer);
    char *line = json_camera_line(&camera);
    glfwSetClipboardString(viewer->controller.window.handle, line);
    print_line(line);
    free(line);
}

// A screenshot that cannot be saved is reported each time, and the window stays open.
static void save_screenshot(Viewer *viewer) {
    char *path = NULL;
    for (long number = 1; !path || access(path, F_OK) == 0; number++) {
        free(path);
        path = name_for_frame("diorama-%04d.png", number);
    }
    Problems problems = problems_create();
    if (draw(viewer) && diorama_save_picture(viewer->session.renderer, path, problems.report))
        print_line(path);
    problems_destroy(&problems);
    free(path);
}

static void step(Viewer *viewer, int frames) {
    const Options *options = viewer->session.options;
    double *time = &viewer->session.frame.time;
    *time = fmax(*time + frames / options->fps, fmin(options->time, 0));
    viewer->paused = true;
}

static void perform(void *owner, KeyMeaning key) {
    Viewer *viewer = owner;
    switch (key.action) {
    case ACTION_PAUSE:
        viewer->paused = !viewer->paused;
        viewer->ticked_at = glfwGetTime();
        break;
    case ACTION_STEP:
        step(viewer, key.index ? 1 : -1);
        break;
    case ACTION_RESTART:
        diorama_restart(viewer->session.scene);
        viewer->session.frame.time = viewer->session.options->time;
        viewer->ticked_at = glfwGetTime();
        break;
    case ACTION_PRINT_CAMERA:
        print_camera(viewer);
        break;
    case ACTION_SCREENSHOT:
        save_screenshot(viewer);
        break;
    case ACTION_CAPTURE:
        profiler_ask_for_capture(viewer->session.options->profiler);
        break;
    case ACTION_RELOAD:
        loader_reload(viewer->loader);
        break;
    case ACTION_STEP_SCENE:
        loader_step(viewer->loader, key.index ? 1 : -1);
        break;
    default:
        overlay_perform(viewer->overlay, key.action);
    }
}

static bool intercept(void *owner, const WindowEvent *event) {
    Viewer *viewer = owner;
    if (event->kind == EVENT_DROP)
        loader_open(viewer->loader, event->path);
    viewer->controller.withholds_clicks = overlay_is_inspecting(viewer->overlay);
    return overlay_take(viewer->overlay, event);
}

// ---- Frames ------------------------------------------------------------------------------------

static void update_title(Viewer *viewer) {
    const char *effect = viewer->controller.effect;
    DioramaView view = viewer->session.frame.view;
    char *title = viewer->has_scene ? format_text("%s - %s%s%s%s%s%s - Diorama",
                                                  diorama_scene_info(viewer->session.scene).title,
                                                  current_camera(viewer).name, effect ? " - " : "",
                                                  effect ? effect : "", view ? " - " : "",
                                                  view ? diorama_view_name(view) : "",
                                                  viewer->paused ? " - paused" : "")
                                    : format_text("Loading");
    window_set_title(&viewer->controller.window, title);
}

static double closing_time(const Options *options) {
    return options->duration > 0 ? options->time + options->duration : INFINITY;
}

static void advance_clock(Viewer *viewer) {
    double now = glfwGetTime(), *time = &viewer->session.frame.time;
    double end = closing_time(viewer->session.options);
    if (!viewer->paused && viewer->has_scene)
        *time += now - viewer->ticked_at;
    viewer->ticked_at = now;
    if (*time >= end) {
        *time = end;
        glfwSetWindowShouldClose(viewer->controller.window.handle, GLFW_TRUE);
    }
}

// False when there is nothing to draw on; the frame then keeps its last size.
static bool measure_window(Viewer *viewer) {
    DioramaFrame *frame = &viewer->session.frame;
    return window_measure(&viewer->controller.window, &frame->width, &frame->height);
}

static void present(Viewer *viewer) {
    diorama_present(viewer->session.renderer, 0);
    overlay_draw(viewer->overlay);
    glfwSwapBuffers(viewer->controller.window.handle);
}

static void wait_for_events(double seconds) {
    if (isinf(seconds))
        glfwWaitEvents();
    else if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
}

static bool show_drawn_frame(Viewer *viewer, bool is_last) {
    Session *session = &viewer->session;
    bool saves_stats = viewer->has_scene && session_wants_stats(session, is_last);
    if (saves_stats && !viewer->draw_failed && !session_save_stats(session))
        return false;
    session->frame_number += viewer->has_scene;
    present(viewer);
    profiler_end_frame(session->options->profiler, session->context);
    update_title(viewer);
    problems_print(&session->problems);
    viewer->controller.stale = false;
    return true;
}

// Once a scene is running, a frame that fails is shown as an error, for a save to mend.
static bool show_frame(Viewer *viewer, bool is_last) {
    Session *session = &viewer->session;
    session->frame.time_passes =
        session_wants_stats(session, is_last) || overlay_times_passes(viewer->overlay);
    if (viewer->has_scene)
        profiler_begin_frame(session->options->profiler, session->context, session->frame_number);
    bool failed = !draw(viewer);
    if (failed && session->frame_number == 0)
        return false;
    if (failed)
        overlay_show_report(viewer->overlay, session->problems.report);
    else if (viewer->draw_failed)
        overlay_show_error(viewer->overlay, NULL);
    viewer->draw_failed = failed;
    return show_drawn_frame(viewer, is_last);
}

// The clock starts after the first frame, which waits for shaders to compile.
static bool show_first_frame(Viewer *viewer) {
    const Session *session = &viewer->session;
    update_title(viewer);
    window_show(&viewer->controller.window, session->frame.width, session->frame.height,
                session->options->width);
    measure_window(viewer);
    bool ok = show_frame(viewer, false);
    viewer->ticked_at = glfwGetTime();
    return ok;
}

static bool follow_loader(Viewer *viewer, double patience) {
    Loaded loaded = loader_update(viewer->loader, viewer->overlay, patience);
    if (loaded == LOADED_NOTHING || loaded == LOADED_NEVER)
        return loaded == LOADED_NOTHING;
    viewer->has_scene = true;
    viewer->draw_failed = false;
    if (loaded != LOADED_AGAIN) {
        session_warm_up(&viewer->session); // what fails here fails again in a frame, which shows it
        viewer->controller.effect = NULL;
        viewer->ticked_at = glfwGetTime();
    }
    return loaded == LOADED_FIRST ? show_first_frame(viewer) : show_drawn_frame(viewer, false);
}

// A slow scene's progress is shown over an empty one.
static bool start(Viewer *viewer) {
    for (double until = glfwGetTime() + FIRST_LOAD_PATIENCE; glfwGetTime() < until;) {
        bool ok = follow_loader(viewer, FIRST_LOAD_PATIENCE);
        if (!ok || viewer->has_scene)
            return ok;
    }
    Session *session = &viewer->session;
    DioramaReport *report = session->problems.report;
    session->scene =
        diorama_scene_load(&(DioramaSource){.text = "{\"background\": \"#1b1e24\"}"}, report);
    session->renderer = diorama_renderer_create(session->context, session->scene, report);
    session->frame = first_frame(session->options, session->scene);
    return session->renderer && show_first_frame(viewer);
}

// A still scene rests, unless its frames are being counted or timed.
static bool draws_all_the_time(const Viewer *viewer) {
    const Session *session = &viewer->session;
    return !viewer->paused && !viewer->draw_failed && viewer->has_scene &&
           (!diorama_scene_info(session->scene).is_still || session_wants_stats(session, false) ||
            overlay_times_passes(viewer->overlay) ||
            session->options->profiler->frame_to_capture >= 0 || session->options->trace);
}

// By Esc, the desktop's button or the end of --duration, once no change would be lost unawares.
static bool closes(Viewer *viewer) {
    GLFWwindow *handle = viewer->controller.window.handle;
    if (!glfwWindowShouldClose(handle))
        return false;
    Answer answer = overlay_ask_to_leave(viewer->overlay);
    if (answer == ANSWER_PENDING && glfwGetWindowAttrib(handle, GLFW_ICONIFIED))
        glfwRestoreWindow(handle);
    if (answer == ANSWER_STAY) {
        glfwSetWindowShouldClose(handle, GLFW_FALSE);
        if (viewer->session.frame.time >= closing_time(viewer->session.options))
            step(viewer, -1);
        viewer->controller.stale = true;
    }
    return answer == ANSWER_LEAVE;
}

static bool play(Viewer *viewer) {
    Session *session = &viewer->session;
    bool ok = start(viewer), visible = true;
    while (ok) {
        bool is_moving = draws_all_the_time(viewer) || input_is_active(&viewer->controller.input);
        double patience = fmin(overlay_patience(viewer->overlay), POLLING_TIME);
        viewer->controller.showing =
            (Showing){session->scene, &session->frame, session->problems.report};
        wait_for_events(!visible ? INFINITY : is_moving ? 0 : patience);
        advance_clock(viewer);
        visible = measure_window(viewer);
        controller_move(&viewer->controller);
        viewer->controller.stale |= overlay_update(viewer->overlay);
        if (closes(viewer))
            return (!session->options->stats || show_frame(viewer, true)) && !viewer->draw_failed;
        if (!visible)
            continue;
        long frame_number = session->frame_number;
        ok = follow_loader(viewer, LOAD_PATIENCE);
        if (!ok || session->frame_number != frame_number)
            continue;
        if (viewer->controller.stale || draws_all_the_time(viewer))
            ok = show_frame(viewer, false);
        else if (overlay_patience(viewer->overlay) == 0)
            present(viewer);
    }
    return false;
}

Status run_window(const Options *options) {
    Viewer viewer = {.session = {.options = options, .problems = problems_create()},
                     .controller = {.intercept = intercept, .perform = perform, .owner = &viewer}};
    Session *session = &viewer.session;
    Window *window = &viewer.controller.window;
    viewer.loader = loader_create(session);
    if (window_open(window, options->gl_debug))
        session->context = diorama_context_create_observed(
            glfwGetProcAddress, options->profiler->observer, session->problems.report);
    else
        complain("%s%s", window->failure,
                 window->has_display ? "" : "; \"diorama render SCENE -o picture.png\" needs none");
    bool ok = session->context;
    if (ok) {
        viewer.overlay = overlay_create(window->handle, session, &viewer.paused);
        controller_listen(&viewer.controller);
        ok = play(&viewer);
    }
    if (!loader_destroy(viewer.loader)) { // a load cannot be stopped, and nothing of it is wanted
        problems_print(&session->problems);
        window_close(window);
        fflush(NULL);
        _exit(ok ? STATUS_OK : STATUS_FAILED);
    }
    overlay_destroy(viewer.overlay);
    session_close(session);
    window_close(window);
    return ok ? STATUS_OK : STATUS_FAILED;
}
