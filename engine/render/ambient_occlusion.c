#include "render/ambient_occlusion.h"

#include "render/scene_depth.h"
#include "render/screen_pass.h"

enum { OCCLUSION_ROWS = 360 }; // roughly, whatever the picture's size

static bool smooth(Frame *frame, Target *target, const Target *source, vec2s direction) {
    GLuint program = screen_pass_program(frame, "effects/occlusion_smooth.frag", NULL);
    uniform_vec2(program, "direction", direction);
    return screen_pass_draw(frame, target, source->shape, "smoothed occlusion", source);
}

static void darken(Frame *frame, const Target *occlusion, const char *defines) {
    const Target *scene = frame->target;
    screen_pass_program(frame, "effects/occlusion_darken.frag", defines);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    glViewport(0, 0, scene->shape.width, scene->shape.height);
    target_read(occlusion, SLOT_SOURCE);
    glDepthFunc(GL_LESS); // the triangle is at the far plane, so this leaves out the sky
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    frame_reset_state(frame);
}

void ambient_occlusion_draw(AmbientOcclusion *occlusion, Frame *frame, const Effect *effect) {
    if (!scene_depth_bind(frame))
        return;
    int block = reduction_to_rows(frame->target->shape, OCCLUSION_ROWS);
    TargetShape shape = shape_reduced(frame->target->shape, block);
    shape.format = GL_RG32F;
    shape.filter = GL_NEAREST;
    Text defines = {0};
    text_append(&defines, "#define BLOCK %d\n", block);
    frame_append_defines(frame, &defines);
    GLuint program = screen_pass_program(frame, "effects/occlusion_find.frag", defines.items);
    uniform_float(program, "radius", effect->radius);
    uniform_float(program, "strength", effect->strength);
    if (screen_pass_draw(frame, &occlusion->found, shape, "occlusion", NULL) &&
        smooth(frame, &occlusion->smoothed, &occlusion->found, VEC2(1, 0)) &&
        smooth(frame, &occlusion->found, &occlusion->smoothed, VEC2(0, 1)))
        darken(frame, &occlusion->found, defines.items);
    ARRAY_FREE(defines);
}

void ambient_occlusion_free(AmbientOcclusion *occlusion) {
    target_free(&occlusion->found);
    target_free(&occlusion->smoothed);
}
