// Where boxes land in the picture.
#pragma once

#include "base/simd.h"
#include "view/view.h"

// Takes an eye-relative point to (x w, y w, nearness w, w), with x and y in pixels from the bottom
// left. Nearness is 1 at the near plane, falls towards 0, and is linear across a triangle.
typedef struct {
    float4 columns[4];
    float width, height;
    float samples_per_pixel; // along one side
} Screen;

// The rectangle that holds a box. One that reaches the near plane gets the whole picture.
typedef struct {
    float left, bottom, right, top;
    float nearness; // of its nearest corner
} Footprint;

Screen screen_of(const View *view);

static inline float4 screen_direction(const Screen *screen, vec3s direction) {
    return screen->columns[0] * direction.x + screen->columns[1] * direction.y +
           screen->columns[2] * direction.z;
}

static inline float4 screen_point(const Screen *screen, vec3s point) {
    return screen_direction(screen, point) + screen->columns[3];
}

// The box is `center` plus or minus each column of `half_axes`.
Footprint screen_footprint(const Screen *screen, vec3s center, const mat3s *half_axes);
Footprint screen_box_footprint(const Screen *screen, Box box);

// False when it is off the picture or falls between the samples, so that it cannot change a pixel.
bool footprint_holds_sample(const Screen *screen, const Footprint *footprint);
