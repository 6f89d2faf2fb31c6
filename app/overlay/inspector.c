#include "inspector.h"

#include "fields.h"
#include "widgets.h"

#include <math.h>

static const float TREE_SHARE = 0.3f, BUTTON_WIDTH = 66, GAP = 8, PADDING = 12, ERROR_HEIGHT = 64;
static const double TIME_BAR_SECONDS = 30;

void inspector_free(Inspector *inspector) {
    tree_free(&inspector->tree);
    editor_free(&inspector->editor);
}

void inspector_pick(Inspector *inspector, Session *session, const double pixel[2]) {
    DioramaHit hit = diorama_pick(session->scene, &session->frame, pixel[0], pixel[1]);
    const char *path = diorama_object_path(session->scene, hit.object);
    if (path)
        tree_reveal(&inspector->tree, session->scene, path);
}

static void lay_out_header(Inspector *inspector, DioramaScene *scene) {
    bool has_changes = diorama_scene_info(scene).change_count > 0;
    widgets_field_text(has_changes ? "Not saved" : "Inspector",
                       has_changes ? INK_ACCENT : INK_HEADING);
    widgets_beside(INSPECTOR_WIDTH - PADDING - 2 * BUTTON_WIDTH - GAP / 2);
    inspector->wants_reverting |= widgets_button("Revert", BUTTON_WIDTH, has_changes);
    widgets_beside(INSPECTOR_WIDTH - PADDING - BUTTON_WIDTH);
    inspector->wants_saving |= widgets_button("Save", BUTTON_WIDTH, has_changes);
}

static void lay_out_time_bar(Inspector *inspector, Session *session, bool is_paused) {
    float width = widgets_room(0) - INSPECTOR_WIDTH - GAP;
    if (width < 3 * BUTTON_WIDTH)
        return;
    const Options *options = session->options;
    double *time = &session->frame.time, first = fmin(options->time, 0);
    // It grows as time passes, but holds still under the pointer.
    if (options->duration > 0) // the window closes at the end
        inspector->last_time = options->time + options->duration - 1 / options->fps;
    else if (!widgets_held() && *time > inspector->last_time - 0.001)
        inspector->last_time = (floor(*time / TIME_BAR_SECONDS + 0.001) + 1) * TIME_BAR_SECONDS;
    widgets_begin_panel(&(Panel){.name = "time", .anchor = {0, 1}, .width = width});
    inspector->toggles_pause ^=
        widgets_button(is_paused ? "Play###pause" : "Pause###pause", BUTTON_WIDTH, true);
    widgets_beside(0);
    inspector->changed_picture |= widgets_time(time, first, fmax(inspector->last_time, first));
    widgets_end_panel();
}

void inspector_lay_out(Inspector *inspector, Session *session, bool is_paused) {
    DioramaScene *scene = session->scene;
    float height = widgets_room(1);
    widgets_begin_panel(&(Panel){
        .name = "inspector", .anchor = {1, 0}, .width = INSPECTOR_WIDTH, .height = height});
    lay_out_header(inspector, scene);
    widgets_rule();
    tree_lay_out(&inspector->tree, scene, fmaxf(TREE_SHARE * height, 1));
    widgets_rule();
    const char *path = tree_selection(&inspector->tree);
    widgets_text(INK_HEADING, "%s", *path ? path : "scene");
    widgets_begin_region("fields", inspector->editor.error ? -ERROR_HEIGHT : 0);
    fields_lay_out(scene, path, session->frame.time, &inspector->editor);
    widgets_end_region();
    if (inspector->editor.error)
        widgets_text(INK_ALARM, "%s", inspector->editor.error);
    widgets_end_panel();
    lay_out_time_bar(inspector, session, is_paused);
    if (!widgets_held() || (inspector->held && widgets_held() != inspector->held))
        inspector->changed_picture |= editor_commit(&inspector->editor, scene);
    inspector->held = widgets_held();
}
