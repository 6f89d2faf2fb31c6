// Saving what was drawn.
#pragma once

#include "base/diagnostics.h"

// Writes a .png, .jpg or .jpeg file, whole or not at all. `rgba` has the top row first.
bool picture_save(const char *path, int width, int height, const uint8_t *rgba,
                  Diagnostics *diagnostics);
