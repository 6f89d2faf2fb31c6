// The smaller copies of a texture that distant surfaces are drawn with. They are made here because
// a driver's own may be averaged on the sRGB curve, ignore alpha, and be slow the first time.
#pragma once

#include "asset/texel.h"
#include "base/workers.h"

#include <stdbool.h>

enum { MOST_MIP_LEVELS = 15 };

typedef struct {
    int width, height;
    uint32_t *texels;
} MipLevel;

typedef struct {
    TexelEncoding encoding;
    bool alpha_is_coverage; // so that the colour of transparent texels must never show
    uint8_t cutoff;         // if above 0, every level has the same share of texels this opaque
    bool first_level_only;
} MipStyle;

typedef struct {
    MipLevel levels[MOST_MIP_LEVELS];
    int count;
    bool owns_first_level;
} Mipmaps;

// `original` is not changed, and must outlast the result. `workers` may be NULL.
Mipmaps mipmaps_make(MipLevel original, MipStyle style, Workers *workers);
void mipmaps_free(Mipmaps *mipmaps);
