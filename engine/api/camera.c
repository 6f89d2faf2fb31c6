#include "api/handles.h"

static float aspect_of(const DioramaFrame *frame) {
    return (float)MAX(frame->width, 1) / (float)MAX(frame->height, 1);
}

Pose scene_pose(const DioramaScene *scene, const DioramaFrame *frame) {
    return pose_at(scene->world, scene->controls, frame->time, aspect_of(frame));
}

bool diorama_use_camera(DioramaScene *scene, const char *camera, DioramaReport *report) {
    uint32_t index = camera_find(scene->world, (Reference){camera, NOWHERE}, report->diagnostics);
    if (index != NO_INDEX)
        controls_use_camera(scene->controls, index);
    return index != NO_INDEX;
}

void diorama_fly_freely(DioramaScene *scene, const DioramaFrame *from) {
    controls_fly_freely(scene->controls, from->time, aspect_of(from));
}

void diorama_move(DioramaScene *scene, const DioramaMotion *motion, const DioramaFrame *frame) {
    Motion step = {
        .seconds = motion->seconds,
        .move = VEC3(motion->move[0], motion->move[1], motion->move[2]),
        .turn = VEC2(motion->turn[0], motion->turn[1]),
        .pan = VEC2(motion->pan[0], motion->pan[1]),
        .zoom = motion->zoom,
        .steer = VEC2(motion->steer[0], motion->steer[1]),
    };
    controls_move(scene->controls, &step, frame->time, aspect_of(frame));
    scene_note_movement(scene, frame->time);
}

void diorama_restart(DioramaScene *scene) {
    controls_restart(scene->controls);
    scene->inputs.count = 0;
    scene->meetings_told_until = -INFINITY;
    player_rewind(scene->player);
}

DioramaCamera diorama_camera(DioramaScene *scene, const DioramaFrame *frame) {
    scene_play_quietly(scene, frame->time);
    uint32_t index = controls_camera(scene->controls, frame->time);
    Viewpoint viewpoint = scene_pose(scene, frame).viewpoint;
    dvec3 position = viewpoint.transform.origin, target = viewpoint.target;
    return (DioramaCamera){
        .number = index == NO_INDEX ? 0 : (int)index + 1,
        .name = camera_name(scene->world, index),
        .position = {position.x, position.y, position.z},
        .target = {target.x, target.y, target.z},
        .fov = viewpoint.fov,
        .orthographic = is_given(viewpoint.orthographic) ? viewpoint.orthographic : 0,
    };
}
