#include "render/screen_pass.h"

#include "gpu/objects.h"

GLuint screen_pass_program(Frame *frame, const char *fragment, const char *defines) {
    ProgramRecipe recipe = {"fullscreen.vert", fragment, defines};
    return gpu_use_program(frame->gpu, recipe, frame->diagnostics);
}

bool screen_pass_draw(Frame *frame, Target *target, TargetShape shape, const char *label,
                      const Target *source) {
    if (!target_bind(target, shape, label, frame))
        return false;
    if (source)
        target_read(source, SLOT_SOURCE);
    gpu_push_group(label);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    gpu_pop_group();
    return true;
}

TargetShape shape_reduced(TargetShape shape, int factor) {
    return (TargetShape){(shape.width + factor - 1) / factor, (shape.height + factor - 1) / factor,
                         .format = GL_RGBA16F, .filter = GL_LINEAR};
}

int reduction_to_rows(TargetShape shape, int rows) {
    return MAX((shape.height + rows / 2) / rows, 1);
}

vec2s reduced_extent(TargetShape shape, int factor) {
    TargetShape reduced = shape_reduced(shape, factor);
    return VEC2((float)shape.width / (float)(reduced.width * factor),
                (float)shape.height / (float)(reduced.height * factor));
}
