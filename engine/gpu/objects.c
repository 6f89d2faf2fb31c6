#include "gpu/objects.h"

#include <string.h>

enum { LONGEST_LABEL = 255 }; // all that KHR_debug promises

void gpu_label(GLenum kind, GLuint object, const char *label) {
    if (GLAD_GL_KHR_debug)
        glObjectLabel(kind, object, (GLsizei)strnlen(label, LONGEST_LABEL), label);
}

void gpu_push_group(const char *name) {
    if (GLAD_GL_GREMEDY_string_marker)
        glStringMarkerGREMEDY((GLsizei)strlen(name), name);
    if (GLAD_GL_KHR_debug)
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, (GLsizei)strnlen(name, LONGEST_LABEL),
                         name);
}

void gpu_pop_group(void) {
    if (GLAD_GL_KHR_debug)
        glPopDebugGroup();
}

GLuint gpu_new_buffer(GLenum target, const char *label) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    gpu_label(GL_BUFFER, buffer, label);
    return buffer;
}

GLuint gpu_new_vertex_array(const char *label) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    gpu_label(GL_VERTEX_ARRAY, vertex_array, label);
    return vertex_array;
}

GLuint gpu_new_framebuffer(const char *label) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gpu_label(GL_FRAMEBUFFER, framebuffer, label);
    return framebuffer;
}

GLuint gpu_new_texture(TextureSlot slot, GLenum target, GLint filter, const char *label) {
    GLuint texture;
    glGenTextures(1, &texture);
    gpu_bind_texture(slot, target, texture);
    gpu_label(GL_TEXTURE, texture, label);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void gpu_stream(GLenum target, GLuint buffer, const void *data, size_t size) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

void gpu_stream_block(BlockSlot slot, GLuint buffer, const void *data, size_t size) {
    gpu_stream(GL_UNIFORM_BUFFER, buffer, data, size);
    glBindBufferBase(GL_UNIFORM_BUFFER, slot, buffer);
}
