// Saving what was drawn.
#pragma once

#include "base/diagnostics.h"

// Writes a .png, .jpg or .jpeg file, whole or not at all. `rgba` has the top row first.
bool picture_save(const char *path, int width, int height, const uint8_t *rgba,
                  Diagnostics *diagnostics);
// A PNG of grey (1 channel) or RGB (3) samples, the top row first.
bool picture_save_16_bits(const char *path, int width, int height, int channels,
                          const uint16_t *samples, Diagnostics *diagnostics);

// OpenGL gives the bottom row first. A pixel is four bytes.
void picture_flip_rows(void *pixels, int width, int height);
