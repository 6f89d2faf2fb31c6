// The trains of waves that shaders/water/waves.glsl sums.
#pragma once

#include "base/geometry.h"
#include "scene/water.h"

// Gusts are very long, slow waves that make the others stronger or weaker.
enum { RIPPLE_TRAINS = 14, GUST_TRAINS = 3, WAVE_TRAINS = RIPPLE_TRAINS + GUST_TRAINS };

typedef struct {
    vec2s direction; // along X and Z
    float frequency; // cycles a metre
    float phase;     // cycles, under the eye
} WaveTrain;

// Time and the eye's place go into the phases in double precision, so waves are as smooth after a
// week, or far from the origin, as at the start. Neighbouring waters with the same keys join up.
void waves_at(const Water *water, double time, dvec3 eye, WaveTrain trains[WAVE_TRAINS]);

// The root mean square of the surface's slope.
static inline float waves_slope(const Water *water) {
    return 0.1f * water->waves;
}
