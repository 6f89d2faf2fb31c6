// Textures to draw into, each with its framebuffer.
#pragma once

#include "gpu/slots.h"
#include "render/frame.h"

enum { MSAA_SAMPLES = 4 };

typedef struct {
    int width, height;
    GLenum format; // GL_SRGB8_ALPHA8, GL_RGBA16 or GL_RGBA16F
    GLint filter;
    bool multisampled, has_depth;
} TargetShape;

// A zeroed Target is ready to use.
typedef struct {
    TargetShape shape;
    GLuint framebuffer, color, depth;
} Target;

// Binds it for drawing and sets the viewport, first remaking it if its shape has changed. False,
// after reporting why, if the driver cannot hold it.
bool target_bind(Target *target, TargetShape shape, const char *label, Frame *frame);
void target_free(Target *target);

// Binds its colour for a shader to read.
void target_read(const Target *target, TextureSlot slot);
