// Strews an object's copies over an area.
#pragma once

#include "world/ground.h"

typedef struct {
    float x, z; // from the object's position
    float yaw, scale;
} Spot;

typedef struct {
    const Scatter *scatter;
    uint64_t seed;
    Transform frame;      // from the object's position in its parent to the world
    const Ground *ground; // NULL without `on`
} ScatterRequest;

// `scatter->count` spots, to be released with free(). NULL after reporting why.
Spot *scatter_spots(const ScatterRequest *request, Diagnostics *diagnostics);
