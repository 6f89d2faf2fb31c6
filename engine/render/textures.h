// A scene's images as OpenGL textures, each uploaded once.
#pragma once

#include "gpu/slots.h"
#include "render/frame.h"

typedef struct Textures Textures;

Textures *textures_create(void);
void textures_destroy(Textures *textures);

// As a sampler2D of sRGB colours.
void textures_bind_color(Textures *textures, Frame *frame, TextureSlot slot,
                         const Texture *texture);
