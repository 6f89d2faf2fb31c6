#include "render/targets.h"

#include "base/color.h"
#include "gpu/objects.h"

static GLenum texture_kind(TargetShape shape) {
    return shape.multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static bool same_shape(TargetShape a, TargetShape b) {
    return a.width == b.width && a.height == b.height && a.format == b.format &&
           a.filter == b.filter && a.multisampled == b.multisampled && a.has_depth == b.has_depth &&
           a.has_stencil == b.has_stencil;
}

static GLuint attach(TargetShape shape, GLenum attachment, const char *label) {
    bool is_depth = attachment != GL_COLOR_ATTACHMENT0;
    GLenum depth_format = shape.has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    GLenum format = is_depth ? depth_format : shape.format;
    Text name = {0};
    text_append(&name, "%s %s", label, is_depth ? "depth" : "colour");
    GLuint texture;
    if (shape.multisampled) {
        glGenTextures(1, &texture);
        gpu_bind_texture(SLOT_SOURCE, GL_TEXTURE_2D_MULTISAMPLE, texture);
        gpu_label(GL_TEXTURE, texture, name.items);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, MSAA_SAMPLES, format, shape.width,
                                shape.height, GL_TRUE);
    } else {
        texture = gpu_new_texture(SLOT_SOURCE, GL_TEXTURE_2D, shape.filter, name.items);
        bool is_packed = format == GL_DEPTH32F_STENCIL8;
        GLenum channels = is_depth ? GL_DEPTH_COMPONENT : GL_RGBA;
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, shape.width, shape.height, 0,
                     is_packed ? GL_DEPTH_STENCIL : channels,
                     is_packed ? GL_FLOAT_32_UNSIGNED_INT_24_8_REV : GL_FLOAT, NULL);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    ARRAY_FREE(name);
    return texture;
}

static size_t size_in_bytes(TargetShape shape) {
    size_t per_sample = (shape.format == GL_SRGB8_ALPHA8 ? 4 : 8) + (shape.has_depth ? 4 : 0);
    return per_sample * (shape.multisampled ? MSAA_SAMPLES : 1) * shape.width * shape.height;
}

// New storage may hold anything, and a filter spreads a NaN that it gives no weight at all.
static void clear_whole(void) {
    bool is_limited = glIsEnabled(GL_SCISSOR_TEST);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    if (is_limited)
        glEnable(GL_SCISSOR_TEST);
}

static bool allocate(Target *target, TargetShape shape, const char *label, const Gpu *gpu) {
    if (MAX(shape.width, shape.height) > gpu->largest_texture ||
        (gpu->is_software && size_in_bytes(shape) > memory_available()))
        return false;
    target->shape = shape;
    target->framebuffer = gpu_new_framebuffer(label);
    if (shape.has_depth)
        target->depth = attach(
            shape, shape.has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, label);
    target->color = attach(shape, GL_COLOR_ATTACHMENT0, label);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;
    if (shape.filter == GL_LINEAR && (shape.format == GL_RGBA16F || shape.format == GL_RG32F))
        clear_whole();
    return true;
}

bool target_bind(Target *target, TargetShape shape, const char *label, Frame *frame) {
    if (!same_shape(target->shape, shape)) {
        target_free(target);
        if (!allocate(target, shape, label, frame->gpu)) {
            target_free(target);
            gpu_take_error(); // the message below says more
            return report_error(frame->diagnostics, NOWHERE,
                                "the graphics driver cannot hold a picture of %dx%d pixels (%zu "
                                "MB); try a smaller size%s",
                                shape.width, shape.height, size_in_bytes(shape) >> 20,
                                shape.multisampled ? ", or set quality.antialias to none" : "");
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, shape.width, shape.height);
    return true;
}

bool target_begin_view(Target *target, GLenum format, const char *label, Frame *frame) {
    const View *view = &frame->view;
    TargetShape shape = {view->width, view->height,       format,
                         GL_NEAREST,  view->multisampled, .has_depth = true};
    if (!target_bind(target, shape, label, frame))
        return false;
    frame->target = target;
    frame->depth_is_copied = false;
    // Under a sky, this shows only in a slit so fine that an occluder has closed it.
    vec3s background = frame->surroundings.backdrop;
    frame->shaders_encode = frame->gpu->is_software && format == GL_SRGB8_ALPHA8;
    // Like the draws that follow, so that the driver runs them together.
    if (frame->shaders_encode) {
        glDisable(GL_FRAMEBUFFER_SRGB);
        for (int channel = 0; channel < 3; channel++)
            background.raw[channel] = linear_to_srgb(background.raw[channel]);
    }
    glClearColor(background.r, background.g, background.b, 1);
    glClearDepth(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_FRAMEBUFFER_SRGB);
    return true;
}

void target_limit(PixelRect part) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.left, part.bottom, part.right - part.left, part.top - part.bottom);
}

static void delete_objects(const Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
}

void target_free(Target *target) {
    if (target->depth_copy)
        delete_objects(target->depth_copy);
    free(target->depth_copy);
    delete_objects(target);
    *target = (Target){0};
}

void target_read_depth(const Target *target, TextureSlot slot) {
    gpu_bind_texture(slot, texture_kind(target->shape), target->depth);
}

void target_read(const Target *target, TextureSlot slot) {
    gpu_bind_texture(slot, texture_kind(target->shape), target->color);
}
