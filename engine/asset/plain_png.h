// A short cut for the PNGs that are large in practice: grey heightmaps and 8-bit colour, not
// interlaced. libdeflate inflates them straight into the block that is returned.
#pragma once

#include "asset/image_file.h"
#include "asset/image_format.h"

bool png_is_plain(Bytes file, PixelType type);

// From malloc; NULL if the data is damaged.
void *plain_png_decode(Bytes file, PixelType type, size_t width, size_t height);
