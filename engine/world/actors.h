// The objects that events can find, remove and spawn, and the journal of what became of them.
//
// A prefab that is spawned has a pool of idle copies in the world, so spawning builds nothing: it
// only writes down when and where one of them is on stage.
#pragma once

#include "world/pose.h"

// One copy of something that is named in the scene's cast.
struct Actor {
    uint64_t identity; // see Lineage; it outlasts a rebuilding of the world
    Placement placement;
    // Its bounding sphere, in the frame of its placement's joint. A camera or a light is a point.
    dvec3 center;
    float radius;
    uint32_t first_instance, end_instance;
    uint32_t gate;      // the joint that takes it on and off stage
    uint32_t end_actor; // those that it holds come before this one
    Headcount holds;
    bool is_pooled;
};

// A while that a pooled actor spends on stage. For any other, `from` is when it was removed.
typedef struct {
    double from, until;
    dvec3 position;
    vec3s velocity;
    uint64_t serial; // of a host program's spawn; else 0
} Stint;

typedef ARRAY(Stint) Stints;

typedef struct {
    double time;
    uint32_t camera;
} Cut;

// All in order of time.
typedef struct Journal {
    Stints *of_actor;
    ARRAY(Cut) cuts;
} Journal;

// The last that has begun by `time`; NULL if none has.
const Stint *stint_at(const Stints *stints, double time);
// NO_INDEX before the first cut.
uint32_t journal_camera(const Journal *journal, double time);

// False while it is removed or idle itself, whatever schedules and its parents say.
bool actor_is_on_stage(const Pose *pose, const Actor *actor);
// What the world holds, less what is removed or idle.
Headcount pose_headcount(const Pose *pose);
// False while it is off, removed or idle.
bool actor_sphere(Pose *pose, const Actor *actor, dvec3 *center, float *radius);
// As instance_reach.
bool actor_reach(const World *world, const Actor *actor, Box *reach);
