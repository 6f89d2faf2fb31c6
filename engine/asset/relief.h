// Bump maps become normal maps, which need one sample a pixel and blur rightly with distance.
#pragma once

#include "asset/image.h"

// How far white stands above black, as a share of the picture's width.
#define RELIEF_HEIGHT 0.02f

// RGBA texels, from malloc, with the top row first and green pointing up the picture. `repeats`
// says whether it wraps round, across and up.
uint32_t *relief_normals(const Image *heights, const bool repeats[2], Workers *workers);
