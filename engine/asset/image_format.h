// What an image file's bytes say about it, before it is decoded.
#pragma once

#include "base/bytes.h"

#define READABLE_FORMATS "PNG, JPEG, BMP, TGA, GIF or Radiance HDR"

typedef enum {
    IMAGE_UNREADABLE,
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_TGA,
    IMAGE_GIF,
    IMAGE_HDR,
} ImageFormat;

typedef struct {
    ImageFormat format;
    const char *name; // as in "a WebP image"; NULL if it is nothing known
} ImageKind;

// Goes by the contents, because downloads are often misnamed.
ImageKind image_kind(Bytes file);

// stb_image 2.27 crashes on a Huffman table that is too long, or that is used and never given.
bool jpeg_tables_are_sound(Bytes file);

// False for a file that stops early, in the formats where stb_image would not notice.
bool image_is_whole(Bytes file, ImageFormat format, int width, int height);

// The EXIF orientation: 1 (upright) to 8.
int image_orientation(Bytes file, ImageFormat format);

// The contents of the next PNG chunk of that type from `*offset` on, which moves past it. Start
// with an offset of 0. `data` is NULL when there are no more.
Bytes png_next_chunk(Bytes file, const char *type, size_t *offset);
