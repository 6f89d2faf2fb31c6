// The extent of one thing in the world, whatever its kind.
#pragma once

#include "world/pose.h"

typedef struct {
    const Placement *placement;
    Box box;      // in its own frame
    float radius; // about the middle of the box
} Body;

Body instance_body(const World *world, size_t index);
Body terrain_body(const World *world, size_t index);
// For an index among the copies of a type that is not a shape.
Body placed_body(const World *world, ObjectType type, size_t index);
// All that a camera frames: the instances, and then the rest.
size_t body_count(const World *world);
Body body_at(const World *world, size_t index);

// Of all the instances, at full detail.
double world_vertex_count(const World *world);

// Its box from `anchor`, and the radius of a sphere about that box's middle.
Box body_box(Pose *pose, const Body *body, dvec3 anchor, float *radius);
