// A hierarchy of boxes over the world's instances, four to a node so that one SIMD test serves
// all four. It is built once: the box of something that moves holds it wherever it goes.
#pragma once

#include "view/occlusion.h"

typedef ARRAY(uint32_t) InstanceIndices;

typedef struct {
    ARRAY(struct BvhNode) nodes; // the root is the last
    InstanceIndices order;       // each node covers a run of these
    InstanceIndices unbounded;   // instances that may be anywhere
    dvec3 anchor;
    Box bounds; // from `anchor`
} Bvh;

Bvh bvh_build(const World *world);

// The same over anything else; `reach` is as instance_reach.
typedef struct {
    size_t count;
    bool (*reach)(const void *context, uint32_t index, Box *reach);
    const void *context;
} BvhItems;

// Reaches are measured from `anchor`, and lie within `bounds`.
Bvh bvh_build_over(dvec3 anchor, Box bounds, BvhItems items);
void bvh_free(Bvh *bvh);

typedef struct {
    const View *view;
    const Occlusion *occlusion; // may be NULL
    bool skips_unbounded;
    float least_pixels; // passes over instances that are certainly smaller across
} BvhQuery;

// Replaces `found` with the instances that may be seen, and returns how many others were occluded.
size_t bvh_collect(const Bvh *bvh, const BvhQuery *query, InstanceIndices *found);

// The distances between which a ray from zero is inside a box; `min` exceeds `max` if it misses.
Range ray_through_box(Box box, vec3s direction);
// Replaces `found` with the instances that a ray may meet.
void bvh_collect_along(const Bvh *bvh, dvec3 origin, vec3s direction, InstanceIndices *found);

// Replaces `found` with the instances that may reach into a sphere.
void bvh_collect_near(const Bvh *bvh, dvec3 center, float radius, InstanceIndices *found);

// No instance is nearer to the point than this.
float bvh_clearance(const Bvh *bvh, dvec3 point);
