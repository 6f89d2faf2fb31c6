#include "editor.h"

#include "../messages.h"
#include "tree.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SLOWEST_PREVIEW = 0.2; // seconds

// ---- Values as text ----------------------------------------------------------------------------

char *color_text(const double rgb[3]) {
    return format_text("#%02lx%02lx%02lx", lround(rgb[0] * 255), lround(rgb[1] * 255),
                       lround(rgb[2] * 255));
}

// With the fewest decimals that give it back, as a float if that is what it came from.
static char *number_text(double number) {
    for (int decimals = 0; decimals < 12; decimals++) {
        char *text = format_text("%.*f", decimals, number + 0.0); // never "-0"
        double read = strtod(text, NULL);
        if (read == number || (fabs(read) < 1e30 && (float)read == number))
            return text;
        free(text);
    }
    return format_text("%.17g", number);
}

// Takes over both texts; `list` is NULL for the first item.
static char *add_item(char *list, char *item, bool is_last) {
    char *longer =
        format_text("%s%s%s%s", list ? list : "[", list ? ", " : "", item, is_last ? "]" : "");
    free(list);
    free(item);
    return longer;
}

static char *value_text(const DioramaValue *value, const double numbers[3]) {
    if (value->kind == DIORAMA_COLOR) {
        char *color = color_text(numbers), *quoted = format_text("\"%s\"", color);
        free(color);
        return quoted;
    }
    if (value->count == 1)
        return number_text(numbers[0]);
    char *list = NULL;
    for (size_t i = 0; i < value->count; i++)
        list = add_item(list, number_text(numbers[i]), i + 1 == value->count);
    return list;
}

// ---- Setting -----------------------------------------------------------------------------------

// Destroys the report, and keeps its first error.
static bool note_outcome(Editor *editor, bool ok, DioramaReport *report) {
    free(editor->error);
    editor->error = NULL;
    for (size_t i = 0; !ok && !editor->error && i < diorama_report_count(report); i++)
        if (diorama_report_problem(report, i).is_error)
            editor->error = format_text("%s", diorama_report_problem(report, i).message);
    diorama_report_destroy(report);
    return ok;
}

static bool set_text(Editor *editor, DioramaScene *scene, const char *path, const char *json) {
    DioramaReport *report = diorama_report_create();
    return note_outcome(editor, diorama_set(scene, path, json, report), report);
}

// A list that the file does not spell out, such as a preset's, can only be set whole.
static bool set_whole_list(Editor *editor, DioramaScene *scene, const double numbers[3]) {
    const char *step = strrchr(editor->path, '.');
    char *path = format_text("%.*s", step ? (int)(step - editor->path) : 0, editor->path);
    DioramaValue list = diorama_get(scene, path, 0, NULL);
    char *json = NULL;
    for (size_t i = 0; step && list.kind == DIORAMA_LIST && i < list.count; i++) {
        DioramaValue item = diorama_get_child(scene, path, i, 0);
        bool is_edited = i == strtoull(step + 1, NULL, 10);
        json = add_item(json, value_text(&item, is_edited ? numbers : item.numbers),
                        i + 1 == list.count);
    }
    bool ok = json && set_text(editor, scene, path, json);
    free(json);
    free(path);
    return ok;
}

static bool set_numbers(Editor *editor, DioramaScene *scene, const double numbers[3]) {
    char *json = value_text(&editor->original, numbers);
    bool ok = set_text(editor, scene, editor->path, json) || set_whole_list(editor, scene, numbers);
    free(json);
    return ok;
}

// A value that was not given could not be put back if its edit were refused.
static bool is_bound(const Editor *editor) {
    return editor->original.can_bind && editor->original.is_given;
}

static bool set_through_binding(const Editor *editor, DioramaScene *scene,
                                const double numbers[3]) {
    DioramaReport *report = diorama_report_create();
    bool ok =
        diorama_set_numbers(scene, diorama_bind(scene, editor->path, report), numbers, report);
    diorama_report_destroy(report);
    return ok;
}

static void end_edit(Editor *editor) {
    free(editor->path);
    free(editor->text);
    *editor = (Editor){.error = editor->error};
}

void editor_free(Editor *editor) {
    end_edit(editor);
    free(editor->error);
}

void editor_change_numbers(Editor *editor, const char *path, const DioramaValue *value,
                           const double numbers[3]) {
    if (!editor->path) {
        editor->path = format_text("%s", path);
        editor->original = *value;
    }
    if (strcmp(editor->path, path) != 0)
        return;
    memcpy(editor->numbers, numbers, sizeof editor->numbers);
    editor->is_new = true;
}

void editor_change_text(Editor *editor, const char *path, const char *json) {
    if (editor->path)
        return;
    editor->path = format_text("%s", path);
    editor->text = format_text("%s", json);
}

bool editor_preview(Editor *editor, DioramaScene *scene) {
    if (!editor->is_new || editor->is_slow)
        return false;
    editor->is_new = false;
    if (is_bound(editor))
        return set_through_binding(editor, scene, editor->numbers);
    editor->set_at = glfwGetTime();
    editor->was_set = true;
    return set_numbers(editor, scene, editor->numbers);
}

void editor_note_frame(Editor *editor) {
    editor->is_slow |= editor->set_at > 0 && glfwGetTime() - editor->set_at > SLOWEST_PREVIEW;
    editor->set_at = 0;
}

bool editor_commit(Editor *editor, DioramaScene *scene) {
    if (!editor->path)
        return false;
    bool differs = editor->was_set;
    for (size_t i = 0; i < editor->original.count; i++)
        differs |= editor->numbers[i] != editor->original.numbers[i];
    if (editor->text)
        set_text(editor, scene, editor->path, editor->text);
    else if (!(differs && set_numbers(editor, scene, editor->numbers)) && is_bound(editor))
        set_through_binding(editor, scene, editor->original.numbers);
    end_edit(editor);
    return true;
}

bool editor_save(Editor *editor, DioramaScene *scene) {
    DioramaReport *report = diorama_report_create();
    return note_outcome(editor, diorama_scene_save(scene, report), report);
}

bool editor_revert(Editor *editor, DioramaScene *scene, DioramaContext *context) {
    DioramaReport *report = diorama_report_create();
    return note_outcome(editor, diorama_scene_reload(scene, context, report), report);
}
