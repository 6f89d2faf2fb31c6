// What a ray meets first. It goes by full-detail triangles, from either side, and takes no account
// of textures' holes or of how a skin or a morph bends a model.
#pragma once

#include "view/bvh.h"

typedef struct {
    dvec3 origin;
    vec3s direction; // of unit length
} Ray;

typedef enum { HIT_NOTHING, HIT_INSTANCE, HIT_TERRAIN, HIT_WATER } HitKind;

typedef struct {
    HitKind kind;
    uint32_t index; // in the world's array of that kind
    float distance;
    vec3s normal; // towards the side that the ray came from
} Hit;

// Through a point of the picture, in pixels from the top left. It starts at the near plane.
Ray view_ray(const View *view, vec2s point);

Hit ray_cast(Pose *pose, const Bvh *bvh, Ray ray);
