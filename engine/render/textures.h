// A scene's images as OpenGL textures, each uploaded once for each way that it is used.
#pragma once

#include "asset/mipmaps.h"
#include "gpu/slots.h"
#include "render/frame.h"

typedef struct {
    bool is_data;       // a mask or a normal map: not on the sRGB curve, and alpha is just a number
    bool as_normals;    // its relief is wanted: a generator's own, or an image's grey
    bool ignores_alpha; // the colour of transparent texels shows
    float cutoff;       // the alpha below which holes are cut; 0 or NaN for none
    bool bottom_row_first; // as a user's shader expects
    bool chooses_level;    // its shader does, which anisotropy may override and blur
} TextureUse;

// As a sampler2D, top row first, with the texture's own wrap and filter. One that the driver
// cannot hold is reported.
void textures_bind(Frame *frame, TextureSlot slot, const Texture *texture, TextureUse use);

// Whether the driver can hold so many images of this size with their mipmaps; reports it if not.
bool texture_fits(const Frame *frame, FileName file, MipLevel size, int count, int largest_side);
// Makes the mipmaps and gives them to the bound GL_TEXTURE_2D, or to a face of the bound cube map.
void texture_upload(GLenum target, MipLevel original, MipStyle style, Workers *workers);
