// Textures to draw into, each with its framebuffer.
#pragma once

#include "gpu/slots.h"
#include "render/frame.h"

enum { MSAA_SAMPLES = 4 };

typedef struct {
    int width, height;
    GLenum format; // of at most 8 bytes a pixel
    GLint filter;
    bool multisampled, has_depth, has_stencil;
} TargetShape;

// A zeroed Target is ready to use.
typedef struct Target {
    TargetShape shape;
    GLuint framebuffer, color, depth;
    struct Target *depth_copy; // made when first wanted; see scene_depth.h
} Target;

// Binds it for drawing and sets the viewport, first remaking it if its shape has changed. False,
// after reporting why, if the driver cannot hold it.
bool target_bind(Target *target, TargetShape shape, const char *label, Frame *frame);
// The same for the frame's view, with depth, and clears it to the background.
bool target_begin_view(Target *target, GLenum format, const char *label, Frame *frame);
// Turns the scissor test on, to draw only within `part`.
void target_limit(PixelRect part);
void target_free(Target *target);

// Binds its colour for a shader to read.
void target_read(const Target *target, TextureSlot slot);
void target_read_depth(const Target *target, TextureSlot slot);
