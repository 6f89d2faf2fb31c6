// Which actors of one role overlap which of another.
#pragma once

#include "base/sort.h"
#include "view/bvh.h"
#include "world/actors.h"

// Stands among actors' indices for the camera in use.
#define THE_VIEWER (NO_INDEX - 1)

// Start with {.world = world}.
typedef struct {
    const World *world;
    Bvh *of_role; // each built when first searched
    InstanceIndices near;
    SortItems scratch;
} Overlaps;

void overlaps_free(Overlaps *overlaps);

// Replaces `pairs` with those that overlap, in file order. A key is the first actor's index in its
// upper half, and the second's in its lower. A role may be ROLE_CAMERA, which is at `viewer`.
void overlaps_find(Overlaps *overlaps, Pose *pose, const int roles[2], dvec3 viewer,
                   SortItems *pairs);
