// Reads the shapes of letters from a font file. stb_truetype trusts its input, so it runs only in a
// child process, and what comes back is checked.
#pragma once

#include "base/child.h"
#include "base/file.h"
#include "base/geometry.h"

// A font is read a page of code points at a time; ASCII is page 0.
enum { PAGE_LENGTH = 128 };

// Everything here is measured in ems, with Y up from the baseline.
typedef struct {
    vec2s from, to;
} GlyphEdge;

typedef struct {
    float ascent, descent; // the second is negative
    float advances[PAGE_LENGTH];
    float kerning[PAGE_LENGTH][PAGE_LENGTH]; // by first letter, then second
} PageMetrics;

typedef struct {
    PageMetrics metrics;
    uint8_t is_missing[PAGE_LENGTH];       // it has the font's stand-in shape
    uint32_t first_edges[PAGE_LENGTH + 1]; // each letter's edges run up to the next one's
    GlyphEdge edges[];
} PageOutlines;

// To be released with free(). NULL after reporting why.
PageOutlines *font_read_page(FileName font, bool is_default, uint32_t page,
                             Diagnostics *diagnostics);
