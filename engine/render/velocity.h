// How far each part of the picture moves while the shutter is open.
#pragma once

#include "render/stage.h"
#include "render/targets.h"
#include "view/motion.h"

// A zeroed one is ready to use.
typedef struct {
    Movement movement;
    Target of_objects, of_texels, of_tiles, nearby;
    int tile; // texels a side under one of `nearby`
} Velocity;

// False if nothing in sight moves.
bool velocity_prepare(Velocity *velocity, const Frame *frame, const Stage *stage, double shutter);
// With the scene's depth bound. Binds each texel's velocity, for texels of `block` pixels a side,
// as the second source, and the greatest nearby as the third. False after reporting why.
bool velocity_draw(Velocity *velocity, Frame *frame, const Stage *stage, int block);
void velocity_free(Velocity *velocity);
