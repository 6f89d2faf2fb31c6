// The one way that an image file is decoded: its format and size are checked first, and it comes
// out upright, the top row first.
#pragma once

#include "base/file.h"

typedef enum {
    PIXELS_RGBA8,
    PIXELS_GREY16, // 8-bit samples are multiplied by 257
    PIXELS_RGB9E5, // see texel.h; only an HDR file gives these, and any other gives PIXELS_RGBA8
} PixelType;

typedef struct {
    int width, height;
    PixelType type;
    void *pixels; // from malloc; NULL after reporting why
} Raster;

static inline size_t pixel_size(PixelType type) {
    return type == PIXELS_GREY16 ? 2 : 4;
}

Raster raster_read(FileName file, PixelType type, int largest_side, Diagnostics *diagnostics);
Raster raster_decode(FileName name, const void *bytes, size_t size, PixelType type,
                     int largest_side, Diagnostics *diagnostics);

// Reports a size beyond the limit, or beyond the memory left at `bytes_per_pixel`.
bool raster_size_is_allowed(FileName name, int64_t width, int64_t height, int largest_side,
                            size_t bytes_per_pixel, Diagnostics *diagnostics);
