// The images behind a scene's textures.
#pragma once

#include "asset/image.h"
#include "scene/material.h"

// Fills in `image` and `frame_images`. What cannot be read is reported.
void texture_load_images(const Loader *loader, Texture *texture);

// The one that it shows at that time.
const Image *texture_image_at(const Texture *texture, double time);
