#include "support/scene_text.h"

#include <string.h>

static Scene *last_scene;
static Diagnostics *last_diagnostics;

char *with_quotes(const char *text) {
    char *copy = strdup(text);
    for (char *tick = copy; (tick = strchr(tick, '`'));)
        *tick = '"';
    return copy;
}

const char *scratch_scene(const char *name, const char *text) {
    char *json = with_quotes(text);
    const char *path = scratch_text(name, json);
    free(json);
    return path;
}

const Diagnostics *last_problems(void) {
    return last_diagnostics;
}

static void load_request(const SceneRequest *request) {
    scene_destroy(last_scene);
    diagnostics_destroy(last_diagnostics);
    last_diagnostics = diagnostics_create();
    Workers *workers = request->text_size > 1000 ? workers_create() : NULL;
    last_scene = scene_load(request, workers, last_diagnostics);
    if (workers)
        workers_destroy(workers);
}

static void load_text(const char *const *text_and_settings) {
    char *json = with_quotes(text_and_settings[0]);
    SceneRequest request = {"a.json", json, strlen(json), .settings = text_and_settings + 1};
    while (request.settings[request.setting_count])
        request.setting_count++;
    load_request(&request);
    free(json);
}

static const Scene *expect_scene(void) {
    if (diagnostics_error_count(last_diagnostics))
        assert_nothing_reported(last_diagnostics);
    assert_non_null(last_scene);
    return last_scene;
}

static void expect_refusal(const char *fragment) {
    char *quoted = with_quotes(fragment);
    assert_reported(last_diagnostics, quoted);
    assert_null(last_scene);
    free(quoted);
}

const Scene *load_accepted(const char *const *text_and_settings) {
    load_text(text_and_settings);
    return expect_scene();
}

void load_refused(const char *fragment, const char *const *text_and_settings) {
    load_text(text_and_settings);
    expect_refusal(fragment);
}

const Scene *request_accepted(const SceneRequest *request) {
    load_request(request);
    return expect_scene();
}

void request_refused(const char *fragment, const SceneRequest *request) {
    load_request(request);
    expect_refusal(fragment);
}
