// Screen-space ambient occlusion: found at a reduced size, smoothed, and multiplied into the scene.
#pragma once

#include "render/targets.h"

// A zeroed one is ready to use.
typedef struct {
    Target found, smoothed;
} AmbientOcclusion;

// Darkens `frame->target`, and leaves it bound.
void ambient_occlusion_draw(AmbientOcclusion *occlusion, Frame *frame, const Effect *effect);
void ambient_occlusion_free(AmbientOcclusion *occlusion);
