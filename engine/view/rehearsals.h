// Choosing the few frames that, drawn in advance, use every shader that a run will.
#pragma once

#include "world/pose.h"

typedef struct {
    double time;
    uint32_t camera; // NO_INDEX for the one in use
} Rehearsal;

enum { MOST_REHEARSALS = 24 };

typedef struct {
    Rehearsal items[MOST_REHEARSALS];
    size_t count;
} Rehearsals;

// The moments up to `end` that have something which `start` and the others lack: a camera, a mix of
// effects, a light's shadows or a kind of particle. With `every_camera`, also those that only the
// user would pick.
Rehearsals rehearsals_plan(const Pose *start, double end, bool every_camera);
