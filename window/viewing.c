#include "viewing.h"

#include <stdio.h>

static void pick_camera(DioramaScene *scene, int number, DioramaReport *report) {
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    if (number <= diorama_scene_info(scene).camera_count)
        diorama_use_camera(scene, name, report);
}

static void toggle_guide(DioramaFrame *frame, int index) {
    bool *guides[] = {&frame->show_bounds, &frame->show_grid, &frame->freeze_culling};
    *guides[index] = !*guides[index];
}

void change_viewing(DioramaScene *scene, DioramaFrame *frame, KeyMeaning key, bool with_shift,
                    const char **effect, DioramaReport *report) {
    switch (key.action) {
    case ACTION_PICK_CAMERA:
        pick_camera(scene, key.index + 1, report);
        break;
    case ACTION_NEXT_CAMERA:
        pick_camera(
            scene, diorama_camera(scene, frame).number % diorama_scene_info(scene).camera_count + 1,
            report);
        break;
    case ACTION_FLY:
        diorama_fly_freely(scene, frame);
        break;
    case ACTION_CYCLE_EFFECT:
        *effect = diorama_cycle_effect(scene, with_shift ? -1 : 1);
        break;
    case ACTION_CYCLE_VIEW:
        frame->view =
            (frame->view + (with_shift ? DIORAMA_VIEW_COUNT - 1 : 1)) % DIORAMA_VIEW_COUNT;
        break;
    case ACTION_TOGGLE_GUIDE:
        toggle_guide(frame, key.index);
        break;
    default:
        break;
    }
}
