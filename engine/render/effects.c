#include "render/effects.h"

#include "gpu/objects.h"

struct Effects {
    GLuint framebuffer, color, depth;
    int width, height;
};

Effects *effects_create(void) {
    Effects *effects = NEW(Effects, 1);
    effects->framebuffer = gpu_new_framebuffer("scene");
    effects->color = gpu_new_texture(SLOT_SOURCE, GL_TEXTURE_2D, GL_NEAREST, "scene colour");
    effects->depth = gpu_new_texture(SLOT_SOURCE, GL_TEXTURE_2D, GL_NEAREST, "scene depth");
    return effects;
}

void effects_destroy(Effects *effects) {
    glDeleteFramebuffers(1, &effects->framebuffer);
    glDeleteTextures(1, &effects->color);
    glDeleteTextures(1, &effects->depth);
    free(effects);
}

void effects_begin_scene(Effects *effects, Frame *frame, bool adds_light, const Effect *stand_in) {
    (void)adds_light, (void)stand_in;
    int width = frame->view.width, height = frame->view.height;
    glBindFramebuffer(GL_FRAMEBUFFER, effects->framebuffer);
    if (width != effects->width || height != effects->height) {
        effects->width = width;
        effects->height = height;
        gpu_bind_texture(SLOT_SOURCE, GL_TEXTURE_2D, effects->color);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     NULL);
        gpu_bind_texture(SLOT_SOURCE, GL_TEXTURE_2D, effects->depth);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, NULL);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, effects->color, 0);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, effects->depth, 0);
    }
    glViewport(0, 0, width, height);
    vec3s background = frame->surroundings.background;
    glClearColor(background.r, background.g, background.b, 1);
    glClearDepth(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

GLuint effects_finish(Effects *effects, Frame *frame) {
    (void)frame;
    return effects->framebuffer;
}
