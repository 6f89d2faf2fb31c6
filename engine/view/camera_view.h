// The view from the camera in use, with a depth range in which nothing is cut or flickers.
#pragma once

#include "view/bvh.h"

typedef struct {
    int width, height;
    bool reference;
    bool precise_depth; // the depth buffer keeps a float's precision at any distance
} ViewRequest;

View camera_view(Pose *pose, const Surroundings *surroundings, const Bvh *bvh, ViewRequest request);
