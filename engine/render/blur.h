// A Gaussian blur of any width. The picture is halved until a few taps each way are enough.
#pragma once

#include "render/targets.h"

enum { MOST_HALVINGS = 14 };

// A zeroed Blur is ready to use.
typedef struct {
    Target halved[MOST_HALVINGS], across, both_ways;
} Blur;

// `deviation` is in pixels. Binds the result as the second source; `extent` is the part of it that
// lies over the picture. False after reporting why.
bool blur_draw(Blur *blur, Frame *frame, const Target *picture, float deviation, vec2s *extent);
void blur_free(Blur *blur);
