// Gradient noise in the plane (Perlin, "Improving Noise", 2002), at four points at once.
#pragma once

#include "base/simd.h"

typedef struct {
    float4 value;            // between -1 and 1, and 0 at whole coordinates
    float4 along_x, along_y; // its derivatives
} Noise;

// Features are about one unit wide. Coordinates must be within a million of the origin.
Noise noise_perlin(uint32_t seed, float4 x, float4 y);
