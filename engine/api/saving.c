// Writing what has been set back into the scene's files.
#include "api/handles.h"
#include "format/patch.h"
#include "scene/tables.h"

#include <string.h>

static bool texts_are_unchanged(const Scene *authored, Diagnostics *diagnostics) {
    FOR_EACH (text, authored->texts)
        if (file_stamp(text->path) != text->stamp)
            return report_error(
                diagnostics, NOWHERE,
                "\"%s\" has changed on disk since it was loaded, so nothing is saved", text->path);
    return true;
}

static bool is_same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool is_same_value(Scene *a, Scene *b, const char *path) {
    DioramaValue first = scene_value(a, path), second = scene_value(b, path);
    bool same = first.kind == second.kind && first.count == second.count &&
                strcmp(first.text ? first.text : "", second.text ? second.text : "") == 0;
    for (size_t i = 0; i < COUNT_OF(first.numbers); i++)
        same &= is_same_number(first.numbers[i], second.numbers[i]);
    return same;
}

// The scene as the saved files will give it, with the first `setting_count` of its own settings.
static Scene *load_as_saved(const DioramaScene *scene, size_t setting_count,
                            Diagnostics *diagnostics) {
    SceneRequest request = scene->request;
    request.setting_count = scene->changes.count + setting_count;
    const char **settings = NEW(const char *, request.setting_count);
    for (size_t i = 0; i < request.setting_count; i++)
        settings[i] = i < scene->changes.count ? scene->changes.items[i]
                                               : request.settings[i - scene->changes.count];
    request.settings = settings;
    Scene *saved = scene_load(&request, scene->workers, diagnostics);
    free(settings);
    return saved;
}

// The settings that the scene was loaded with are not saved. The files must do without them, and
// when a reload applies them again they must not undo a change.
static bool agrees_with_settings(const DioramaScene *scene, Diagnostics *diagnostics) {
    if (scene->request.setting_count == 0)
        return true;
    Scene *alone = load_as_saved(scene, 0, diagnostics);
    Scene *saved = alone ? load_as_saved(scene, scene->request.setting_count, diagnostics) : NULL;
    bool agrees = saved != NULL;
    for (size_t i = 0; agrees && i < scene->changes.count; i++) {
        char *path = strndup(scene->changes.items[i], strcspn(scene->changes.items[i], "="));
        agrees = is_same_value(saved, scene->authored, path) ||
                 report_error(diagnostics, NOWHERE,
                              "cannot save \"%.200s\", since --set gives it another value", path);
        free(path);
    }
    scene_destroy(alone);
    scene_destroy(saved);
    return agrees;
}

static bool write_files(Scene *authored, const Patch *patch, Diagnostics *diagnostics) {
    FOR_EACH (file, patch->files)
        if (!file_is_writable(file->path))
            return report_error(diagnostics, NOWHERE, "\"%s\" is read-only, so nothing is saved",
                                file->path);
    FOR_EACH (file, patch->files) {
        if (!file_write(file->path, file->text.items, file->text.count, diagnostics))
            return false;
        FOR_EACH (text, authored->texts)
            if (strcmp(text->path, file->path) == 0)
                text->stamp = file_stamp(file->path);
    }
    return true;
}

bool diorama_scene_save(DioramaScene *scene, DioramaReport *report) {
    Diagnostics *diagnostics = report->diagnostics;
    const char *path = scene->request.path;
    if (scene->request.text || scene->authored->texts.count == 0)
        return report_error(diagnostics, NOWHERE, "there is no scene file to save \"%s\" into",
                            path);
    if (scene->changes.count == 0)
        return true;
    if (!texts_are_unchanged(scene->authored, diagnostics) ||
        !agrees_with_settings(scene, diagnostics))
        return false;
    diagnostics_set_root(diagnostics, scene->request.root);
    FileContents contents = file_read((FileName){.path = path}, LARGEST_SCENE_FILE, diagnostics);
    Patch patch = {0};
    bool saved =
        contents.bytes &&
        patch_scene(&patch, &scene_table, path, contents, (const char *const *)scene->changes.items,
                    scene->changes.count, diagnostics) &&
        texts_are_unchanged(scene->authored, diagnostics) && // a large scene takes a while
        write_files(scene->authored, &patch, diagnostics);
    diagnostics_set_root(diagnostics, NULL);
    patch_free(&patch);
    if (saved)
        scene_forget_changes(scene);
    return saved;
}
