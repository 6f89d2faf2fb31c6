// Decoded pictures.
#pragma once

#include "asset/assets.h"
#include "base/file.h"
#include "base/geometry.h"

typedef struct Image {
    char *name;
    int width, height;
    uint8_t *pixels;   // RGBA, the top row first, upright whatever the file's EXIF orientation
    bool has_alpha;    // some pixel is not opaque
    vec4s mean;        // of its stored values, from 0 to 1
    float contrast;    // 0 for one colour, 1 for black and white in equal shares
    uint64_t identity; // see base/identity.h
} Image;

// Each gives NULL after reporting why.
const Image *image_load(const Loader *loader, FileName file);
// For a file embedded in a model. `name.path` must be unique to it, as in "chair.glb#2".
const Image *image_decode(const Loader *loader, FileName name, const void *bytes, size_t size);
// For raw pixels embedded in a model, which are copied.
const Image *image_from_pixels(const Loader *loader, FileName name, int width, int height,
                               const uint8_t *pixels);

// How much a mask lets through, 0..255: its alpha if it has one, else its grey.
uint8_t image_mask_value(const Image *image, int x, int y);

bool pixels_are_opaque(const uint8_t *rgba, int width, int height);
