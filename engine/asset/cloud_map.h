// The tiling noise that clouds are cut from.
#pragma once

#include <stdint.h>

enum { CLOUD_MAP_SIDE = 512 };

// RGBA texels, to be released with free(). Red is the thickness, with a mean of a half and a
// standard deviation of a sixth; green and blue are its slopes along x and y, about a half.
uint8_t *cloud_map_create(void);
