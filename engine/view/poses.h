// The poses of the animated models that a frame draws. Each is worked out when a view first needs
// it, and then serves every copy that is at the same point of the same clip, in every view.
#pragma once

#include "view/draw_list.h"

// A zeroed one is empty.
typedef struct {
    ARRAY(vec4s) texels;    // all the poses, end to end
    ARRAY(uint32_t) starts; // for each instance of the last list that is deformed, its first texel
    double time;
    Map start_of_pose;
    ARRAY(Transform) nodes;
} Poses;

// Sets `starts`. True if `texels` changed.
bool poses_gather(Poses *poses, const DrawList *list, const Pose *pose);
void poses_free(Poses *poses);
