// Saving what was drawn.
#pragma once

#include "base/diagnostics.h"

// Whether the name ends in .png, .jpg or .jpeg; if not, that is reported.
bool picture_path_is_valid(const char *path, Diagnostics *diagnostics);

// `rgba` has the top row first. The file appears whole or not at all.
bool picture_save(const char *path, int width, int height, const uint8_t *rgba,
                  Diagnostics *diagnostics);
