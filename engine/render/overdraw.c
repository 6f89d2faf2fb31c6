#include "render/overdraw.h"

#include "render/screen_pass.h"

// The colour, as sRGB bytes, of pixels written at least so many times.
static const struct {
    int count;
    uint8_t red, green, blue;
} HEAT[] = {{1, 0x20, 0x30, 0x80}, {2, 0x20, 0x90, 0xb0}, {3, 0x40, 0xc0, 0x50},
            {4, 0xf0, 0xe0, 0x30}, {6, 0xf0, 0x80, 0x20}, {10, 0xe0, 0x20, 0x20},
            {20, 0xff, 0xff, 0xff}};

bool overdraw_begin(Target *target, Frame *frame) {
    TargetShape shape = {frame->view.width,    frame->view.height, GL_SRGB8_ALPHA8,
                         .filter = GL_NEAREST, .has_depth = true,  .has_stencil = true};
    if (!target_bind(target, shape, "overdraw", frame))
        return false;
    frame->target = target;
    frame->depth_is_copied = frame->shaders_encode = false;
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    return true;
}

GLuint overdraw_finish(const Target *target, Frame *frame) {
    GLuint program = screen_pass_program(frame, "views/fill.frag", NULL);
    pass_begin(frame->passes, "show");
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glClearColor(0, 0, 0, frame->transparent ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    for (size_t i = 0; i < COUNT_OF(HEAT); i++) {
        glStencilFunc(GL_LEQUAL, HEAT[i].count, 0xff);
        uniform_vec3(program, "color",
                     glms_vec3_divs(VEC3(HEAT[i].red, HEAT[i].green, HEAT[i].blue), 255));
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
    glDisable(GL_STENCIL_TEST);
    frame_reset_state(frame);
    pass_end(frame->passes);
    return target->framebuffer;
}
