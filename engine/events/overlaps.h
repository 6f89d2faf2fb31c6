// Which actors of one role overlap which of another.
#pragma once

#include "base/sort.h"
#include "view/bvh.h"
#include "world/actors.h"

// Stands among actors' indices for the camera in use.
#define THE_VIEWER (NO_INDEX - 1)

typedef struct {
    dvec3 center;
    float radius;
    uint32_t actor;
} ActorSphere;

typedef ARRAY(ActorSphere) ActorSpheres;

// A role's members, by their places in it.
typedef struct {
    Bvh bounded;
    InstanceIndices roaming; // what is spawned or set may be anywhere
    bool is_built;
} RoleTree;

// Start with {.world = world}.
typedef struct {
    const World *world;
    RoleTree *of_role; // each built when first searched
    ActorSpheres seekers, roamers;
    InstanceIndices near;
    SortItems scratch;
} Overlaps;

void overlaps_free(Overlaps *overlaps);

// Replaces `pairs` with those that overlap, in file order. A key is the first actor's index in its
// upper half, and the second's in its lower. A role may be ROLE_CAMERA, which is at `viewer`.
void overlaps_find(Overlaps *overlaps, Pose *pose, const int roles[2], dvec3 viewer,
                   SortItems *pairs);
