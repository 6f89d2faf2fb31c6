#include "session.h"

#include "json.h"
#include "outputs.h"
#include "process.h"
#include "profiler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SCENE_MB = 256 };

// Memory that is never touched costs nothing, so the buffer starts at its full size.
static char *read_standard_input(size_t *size) {
    size_t limit = (size_t)LARGEST_SCENE_MB << 20;
    char *text = allocate(limit + 1, 1);
    *size = fread(text, 1, limit + 1, stdin);
    if (ferror(stdin))
        complain("cannot read standard input: %s", strerror(errno));
    else if (*size > limit)
        complain("standard input is too long; the limit is %d MB", LARGEST_SCENE_MB);
    else
        return text;
    free(text);
    return NULL;
}

DioramaScene *load_scene(const Options *options, const char *path, DioramaReport *report) {
    DioramaSource source = {.path = path,
                            .settings = options->settings,
                            .setting_count = options->setting_count,
                            .observer = options->profiler->observer,
                            .root = options->root,
                            .effects = options->effects,
                            .is_for_editing = options->command->bit == WINDOW};
    char *text = NULL;
    if (is_standard_stream(path)) {
        source.path = "<stdin>";
        source.text = text = read_standard_input(&source.text_size);
        if (!text)
            return NULL;
    }
    DioramaScene *scene = diorama_scene_load(&source, report);
    free(text);
    if (scene && options->camera && !diorama_use_camera(scene, options->camera, report)) {
        diorama_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

DioramaFrame first_frame(const Options *options, const DioramaScene *scene) {
    DioramaSceneInfo info = diorama_scene_info(scene);
    return (DioramaFrame){.time = options->time,
                          .width = options->width ? options->width : info.width,
                          .height = options->height ? options->height : info.height,
                          .reference = options->reference,
                          .view = options->view,
                          .transparent = options->transparent};
}

static void *load_in_background(void *user) {
    Session *session = user;
    const Options *options = session->options;
    session->scene = load_scene(options, options->scenes[0], session->problems.report);
    return NULL;
}

bool session_open_headless(Session *session, const Options *options) {
    *session = (Session){.options = options, .problems = problems_create()};
    pthread_t loader = start_thread(load_in_background, session);
    DioramaContext *context = session->context = diorama_context_create_observed(
        NULL, options->profiler->observer, session->problems.report);
    pthread_join(loader, NULL);
    if (!session->scene || !context)
        return false;
    session->frame = first_frame(session->options, session->scene);
    session->renderer = diorama_renderer_create(context, session->scene, session->problems.report);
    problems_print(&session->problems);
    return session->renderer;
}

void session_close(Session *session) {
    diorama_renderer_destroy(session->renderer);
    diorama_context_destroy(session->context);
    diorama_scene_destroy(session->scene);
    problems_destroy(&session->problems);
}

bool session_wants_stats(const Session *session, bool is_last_frame) {
    const char *name = session->options->stats;
    return name && (is_last_frame || is_numbered(name));
}

static double time_of_frame(const Options *options, long number) {
    return options->time + (double)number / options->fps;
}

bool session_warm_up(Session *session) {
    enum { WATCHED_SECONDS = 60 }; // how far ahead to look in a window that stays open
    const Options *options = session->options;
    DioramaFrame first = session->frame;
    DioramaRun run = {options->duration > 0 ? options->duration : WATCHED_SECONDS, .is_live = true};
    if (options->command->bit != WINDOW) {
        first.time = time_of_frame(options, options->first_frame);
        run = (DioramaRun){.seconds = time_of_frame(options, options->end_frame - 1) - first.time};
    }
    return diorama_warm_up(session->renderer, &first, run, session->problems.report);
}

bool session_draw_frame(Session *session, long number, bool time_passes) {
    session->frame_number = number;
    session->frame.time = time_of_frame(session->options, number);
    session->frame.time_passes = time_passes;
    profiler_begin_frame(session->options->profiler, session->context, number);
    bool drawn = diorama_draw(session->renderer, &session->frame, session->problems.report);
    profiler_end_frame(session->options->profiler, session->context);
    return drawn;
}

bool session_save_picture(Session *session) {
    char *path = name_for_frame(session->options->picture, session->frame_number);
    bool saved = diorama_save_picture(session->renderer, path, session->problems.report);
    free(path);
    return saved;
}

bool session_save_stats(Session *session) {
    char *path = name_for_frame(session->options->stats, session->frame_number);
    char *text = json_finish(json_stats(session));
    bool saved = is_standard_stream(path)
                     ? fputs(text, stdout) >= 0
                     : diorama_write_file(path, text, strlen(text), session->problems.report);
    free(text);
    free(path);
    return saved;
}
