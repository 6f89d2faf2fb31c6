// Making OpenGL objects. Each is labelled for debuggers, and is left bound.
#pragma once

#include "gpu/slots.h"

#include <stddef.h>

// `kind` is GL_BUFFER, GL_TEXTURE and so on. These three do nothing where no debugger's extension
// is offered: KHR_debug, or gDEBugger's string marker, which marks only where a group begins.
void gpu_label(GLenum kind, GLuint object, const char *label);
void gpu_push_group(const char *name);
void gpu_pop_group(void);

GLuint gpu_new_buffer(GLenum target, const char *label);
GLuint gpu_new_vertex_array(const char *label);
GLuint gpu_new_framebuffer(const char *label);
// With no storage yet; clamped at its edges, with `filter` both ways.
GLuint gpu_new_texture(TextureSlot slot, GLenum target, GLint filter, const char *label);

// Replaces a buffer's contents with data for one frame, without waiting for draws that use it.
void gpu_stream(GLenum target, GLuint buffer, const void *data, size_t size);
// The same for a uniform block, which it binds.
void gpu_stream_block(BlockSlot slot, GLuint buffer, const void *data, size_t size);
