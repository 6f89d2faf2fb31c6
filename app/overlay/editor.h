// Carries the inspector's edits to the scene. While a value is dragged it goes through a binding,
// which is quick; when it is let go the scene is read again, so what is shown is what a file gives.
#pragma once

#include <diorama.h>

// A zeroed one is idle.
typedef struct {
    char *path;            // of the value being edited; NULL for none
    DioramaValue original; // without its strings
    double numbers[3];
    char *text;    // JSON to set in place of numbers; may be NULL
    bool is_new;   // the scene has yet to see these numbers
    bool was_set;  // an earlier step of this drag had the scene read again
    double set_at; // when that began, until its frame has been drawn
    bool is_slow;  // too slow to do at each step
    char *error;   // why the last edit failed; may be NULL
} Editor;

void editor_free(Editor *editor);
// These only take note, since setting ends the life of every DioramaValue's strings.
void editor_change_numbers(Editor *editor, const char *path, const DioramaValue *value,
                           const double numbers[3]);
void editor_change_text(Editor *editor, const char *path, const char *json);

// Shows an edit that is under way; call it once a frame. Both return whether the scene changed.
bool editor_preview(Editor *editor, DioramaScene *scene);
bool editor_commit(Editor *editor, DioramaScene *scene);
void editor_note_frame(Editor *editor);

bool editor_save(Editor *editor, DioramaScene *scene);
bool editor_revert(Editor *editor, DioramaScene *scene, DioramaContext *context);

// "#rrggbb", from malloc.
char *color_text(const double rgb[3]);
