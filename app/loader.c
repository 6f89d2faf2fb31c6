#include "loader.h"

#include "folder.h"
#include "load.h"

#include <stdlib.h>
#include <string.h>

// In seconds. A file that is broken for less than the first was only being written.
static const double WRITING_TIME = 0.15, QUIET_LOADING_TIME = 0.25, LAST_WAIT = 0.1;
// Looking at the files takes at most one part in so many of the time, however many they are.
static const double REST_PER_LOOK = 100;

struct Loader {
    Session *session;
    char *path; // of the session's scene; NULL until there is one
    Load *running, *failed;
    double began_at, next_look_at, failed_at;
    bool failure_is_told;
    // What the user has asked for.
    bool wants_reload;
    char *wanted_path;
    int wanted_steps;
    // While searching a folder for a file that works: which way, and the first one tried.
    int direction;
    char *first_tried;
};

// ---- Starting ----------------------------------------------------------------------------------

// --set is for the file or folder on the command line, and --camera for the first scene.
static void begin(Loader *loader, const char *path, const DioramaScene *earlier) {
    Options options = *loader->session->options;
    if (strncmp(path, options.scenes[0], strlen(options.scenes[0])) != 0)
        options.setting_count = 0;
    if (loader->path)
        options.camera = NULL;
    loader->running = load_begin(path, earlier, &options);
    loader->began_at = 0;
}

static void search_on(Loader *loader, const char *from) {
    char *path = folder_neighbour(from, loader->direction);
    bool is_round = path && loader->first_tried && strcmp(path, loader->first_tried) == 0;
    if (path && !is_round && !(loader->path && strcmp(path, loader->path) == 0))
        begin(loader, path, NULL);
    if (!loader->first_tried)
        replace_text(&loader->first_tried, path);
    free(path);
}

static void search(Loader *loader, const char *from, int direction) {
    loader->direction = direction;
    replace_text(&loader->first_tried, NULL);
    search_on(loader, from);
}

static void open_path(Loader *loader, const char *path) {
    if (!is_folder(path)) {
        begin(loader, path, NULL);
        return;
    }
    char *inside = format_text("%s%s", path, *file_name_of(path) ? "/" : "");
    search(loader, inside, 1);
    free(inside);
}

// After a failure, the files that matter are those that the failed load read.
static void look_for_saves(Loader *loader) {
    double start = glfwGetTime();
    if (start < loader->next_look_at)
        return;
    const Load *failed = loader->failed;
    if (failed && diorama_report_is_outdated(failed->problems.report))
        begin(loader, failed->path, failed->earlier);
    else if (!(failed && failed->earlier) &&
             diorama_report_is_outdated(loader->session->problems.report))
        begin(loader, loader->path, loader->session->scene);
    // Being put aside by the system in the middle must not delay the next look for long.
    double rest = REST_PER_LOOK * (glfwGetTime() - start);
    loader->next_look_at = loader->running ? 0 : start + (rest < 0.5 ? rest : 0.5);
}

// Whether another scene is wanted, and the user is ready to leave this one.
static bool moves_on(Loader *loader, Overlay *overlay) {
    if (!loader->wanted_path && loader->wanted_steps == 0)
        return false;
    Answer answer = overlay_ask_to_leave(overlay);
    if (answer == ANSWER_STAY) {
        replace_text(&loader->wanted_path, NULL);
        loader->wanted_steps = 0;
    }
    return answer == ANSWER_LEAVE;
}

static void begin_next(Loader *loader, Overlay *overlay) {
    loader->direction = 0;
    bool leaves = moves_on(loader, overlay);
    if (leaves && loader->wanted_path) {
        open_path(loader, loader->wanted_path);
        replace_text(&loader->wanted_path, NULL);
    } else if (leaves) {
        int step = loader->wanted_steps > 0 ? 1 : -1;
        loader->wanted_steps -= step;
        search(loader, loader->path, step);
    } else if (loader->wants_reload) {
        loader->wants_reload = false;
        begin(loader, loader->path, loader->session->scene);
    } else {
        look_for_saves(loader);
    }
}

// ---- Finishing ---------------------------------------------------------------------------------

// Such as a file of materials and prefabs, which is there to be included.
static bool shows_nothing(DioramaScene *scene, DioramaReport *report) {
    return diorama_get(scene, "objects", 0, report).count == 0 &&
           diorama_get(scene, "effects", 0, report).count == 0 &&
           !diorama_get(scene, "sky", 0, report).is_given;
}

// On success the load is left with the session's old scene and report, to be destroyed with it.
static bool take_scene(Loader *loader, Load *load) {
    Session *session = loader->session;
    DioramaReport *report = load->problems.report;
    if (!load->scene || (loader->direction != 0 && shows_nothing(load->scene, report)))
        return false;
    DioramaFrame frame = loader->path ? session->frame : first_frame(session->options, load->scene);
    if (load->earlier)
        diorama_scene_take_over(load->scene, load->earlier);
    else
        frame.time = session->options->time;
    DioramaRenderer *renderer = diorama_renderer_create(session->context, load->scene, report);
    bool has_other_choice = loader->path || loader->direction != 0;
    if (!renderer || (has_other_choice && !diorama_draw(renderer, &frame, report))) {
        diorama_renderer_destroy(renderer);
        return false;
    }
    diorama_renderer_destroy(session->renderer);
    problems_print(&session->problems);
    Session old = *session;
    session->scene = load->scene;
    session->problems = load->problems;
    session->renderer = renderer;
    session->frame = frame;
    load->scene = old.scene;
    load->problems = old.problems;
    return true;
}

static void replace_failure(Loader *loader, Load *load) {
    load_destroy(loader->failed);
    loader->failed = load;
    loader->failed_at = glfwGetTime();
    loader->failure_is_told = false;
    if (!load)
        return;
    diorama_scene_destroy(load->scene);
    load->scene = NULL;
}

static void pass_over(Loader *loader, Load *load, Overlay *overlay) {
    problems_print(&load->problems);
    if (diorama_report_count(load->problems.report) > 0) {
        char *notice = format_text("Passed over %s: %s", file_name_of(load->path),
                                   diorama_report_problem(load->problems.report, 0).message);
        overlay_show_notice(overlay, notice);
        free(notice);
    }
    search_on(loader, load->path);
    load_destroy(load);
}

static Loaded finish(Loader *loader, Overlay *overlay) {
    Load *load = loader->running;
    loader->running = NULL;
    overlay_show_progress(overlay, NULL, 0);
    if (!take_scene(loader, load)) {
        if (loader->direction != 0)
            pass_over(loader, load, overlay);
        else
            replace_failure(loader, load);
        return LOADED_NOTHING;
    }
    Loaded loaded = !loader->path ? LOADED_FIRST : load->earlier ? LOADED_AGAIN : LOADED_ANOTHER;
    replace_text(&loader->path, load->path);
    replace_failure(loader, NULL);
    load_destroy(load);
    overlay_show_error(overlay, NULL);
    return loaded;
}

// ---- Messages ----------------------------------------------------------------------------------

static void tell_failure(Loader *loader, Overlay *overlay) {
    Load *failed = loader->failed;
    if (!failed || loader->failure_is_told ||
        (failed->earlier && (loader->running || glfwGetTime() < loader->failed_at + WRITING_TIME)))
        return;
    problems_print(&failed->problems);
    overlay_show_report(overlay, failed->problems.report);
    loader->failure_is_told = true;
}

static void tell_progress(Loader *loader, Overlay *overlay) {
    double seconds = glfwGetTime() - loader->began_at;
    if (seconds < QUIET_LOADING_TIME)
        return;
    const char *file = diorama_report_last_file(loader->running->problems.report);
    char *text = format_text("Loading %s   ·   %.1f s",
                             file_name_of(file ? file : loader->running->path), seconds);
    overlay_show_progress(overlay, text, -1);
    free(text);
}

// ---- The loader --------------------------------------------------------------------------------

Loader *loader_create(Session *session) {
    Loader *loader = allocate(1, sizeof *loader);
    loader->session = session;
    open_path(loader, session->options->scenes[0]);
    return loader;
}

bool loader_destroy(Loader *loader) {
    if (loader->running && !load_wait(loader->running, LAST_WAIT))
        return false;
    if (loader->running && !loader->path) // the window did not open, and the scene may be wrong too
        problems_print(&loader->running->problems);
    load_destroy(loader->running);
    load_destroy(loader->failed);
    free(loader->path);
    free(loader->wanted_path);
    free(loader->first_tried);
    free(loader);
    return true;
}

void loader_reload(Loader *loader) {
    loader->wants_reload = true;
}

void loader_open(Loader *loader, const char *path) {
    replace_text(&loader->wanted_path, path);
}

void loader_step(Loader *loader, int step) {
    loader->wanted_steps += step;
}

Loaded loader_update(Loader *loader, Overlay *overlay, double patience) {
    if (!loader->running && loader->path)
        begin_next(loader, overlay);
    Loaded loaded = LOADED_NOTHING;
    if (loader->running) {
        bool is_new = loader->began_at == 0;
        if (is_new)
            loader->began_at = glfwGetTime();
        if (load_wait(loader->running, is_new ? patience : 0))
            loaded = finish(loader, overlay);
        else
            tell_progress(loader, overlay);
    }
    tell_failure(loader, overlay);
    if (loader->path || loader->running)
        return loaded;
    if (!loader->failed)
        complain("there is no scene to show in the folder \"%s\"",
                 loader->session->options->scenes[0]);
    return LOADED_NEVER;
}
