// Where the camera and the things in a draw list were when the shutter opened. That comes from
// their poses at other times, never from other frames.
#pragma once

#include "view/draw_list.h"

// From a mesh to the world as measured from the present eye, like the rows of a DrawnInstance.
typedef struct {
    vec4s rows[3];
} EarlierPlace;

typedef struct {
    uint32_t batch, first_instance, instance_count;
} MovingRun;

// A zeroed one is empty.
typedef struct {
    View earlier_view;
    bool camera_moves;
    ARRAY(MovingRun) runs;      // of opaque instances that do not keep still
    ARRAY(EarlierPlace) places; // of the runs' instances, one run after another
} Movement;

void movement_find(Movement *movement, const Pose *pose, const View *view, const DrawList *list,
                   double shutter);
void movement_free(Movement *movement);
