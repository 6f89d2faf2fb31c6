// What sparks and particles share: discs that face the camera, drawn as points or as quads.
#pragma once

#include "render/frame.h"

enum {
    QUAD_VERTICES = 6,
    SPRITE_MARGIN = 2, // pixels that a sprite may reach, however small it is
};

// In pixels across.
float sprites_largest_point(void);
// The state for sprites whose colours are multiplied by their alphas.
void sprites_begin(void);
void sprites_end(const Frame *frame);
