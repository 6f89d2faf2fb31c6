// A page of a font's letters, ready to draw: a picture of them all, and where each one is in it.
//
// Red holds the distance to the outline, which stays sharp when enlarged (Green, 2007). Green holds
// how much of the texel is inked, which unlike a distance stays right in the mipmaps.
#pragma once

#include "asset/font_outlines.h"
#include "asset/image.h"
#include "scene/material.h"

typedef struct {
    vec2s low, high;       // its quad, in ems from its origin; equal if it has no ink
    vec2s low_uv, high_uv; // of those corners
    bool is_missing;
} Glyph;

typedef struct {
    PageMetrics metrics;
    Glyph glyphs[PAGE_LENGTH];
    Image image;
    Texture texture;
} FontPage;

// Each is made once. A font with no path is the system's DejaVu Sans. NULL after reporting why.
const FontPage *font_page(const Loader *loader, FileName font, uint32_t page);
