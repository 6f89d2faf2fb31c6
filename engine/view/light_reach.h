// The part of a view that a point or spot light can reach. Points here are in the camera's axes:
// right, up and forward.
#pragma once

#include "view/view.h"

typedef struct {
    dvec3 position, direction;
    double range;
    double cosine, sine; // of a spot's angle; `cosine` is 0 where the cone is no help
    Range depths;
    Range across, upwards; // on the picture, in pixels from its bottom left
} LightReach;

// A square of pixels seen from the side: at any depth, all of it lies within `width + depth *
// spread` of the point `start + depth * step`.
typedef struct {
    dvec3 start, step;
    double width, spread;
} Beam;

// False if the light reaches nothing in view.
bool light_reach(const View *view, const PosedLight *light, LightReach *reach);

Beam beam_through_tile(const View *view, int column, int row, int tile_size);

// The depths at which the light may reach into the beam. False if there are none.
bool light_reach_along(const LightReach *reach, const Beam *beam, Range *depths);
