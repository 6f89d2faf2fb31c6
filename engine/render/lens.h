// Depth of field and motion blur. Each is gathered at a reduced size, as a layer that covers the
// sharp picture only where there is blur.
#pragma once

#include "render/velocity.h"

// A zeroed Lens is ready to use.
typedef struct {
    Target focus;     // one texel: the depth that the others are measured against
    Target shrunk;    // light, and in alpha that depth over its own
    Target layers[2]; // as gathered, and smoothed
    Target results[2];
    Velocity velocity;
} Lens;

// Returns the target that holds the blurred light, or NULL after reporting why.
const Target *lens_blur(Lens *lens, Frame *frame, const Stage *stage, const Target *light,
                        const Effect *effect);
void lens_free(Lens *lens);
