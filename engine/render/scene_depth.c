#include "render/scene_depth.h"

#include "gpu/objects.h"
#include "render/screen_pass.h"

// The depth buffer's value as a sum of terms; see shaders/depth_copy.frag.
static vec4s depth_terms(const View *view) {
    mat4s projection = view_clipping_projection(view, 0);
    return VEC4(projection.m02 * view->half_extent.x, projection.m12 * view->half_extent.y,
                -projection.m22, projection.m32);
}

bool scene_depth_bind_part(Frame *frame, PixelRect part) {
    Target *scene = frame->target;
    if (!scene->depth_copy)
        scene->depth_copy = NEW(Target, 1);
    TargetShape shape = {scene->shape.width, scene->shape.height, GL_R32F, .filter = GL_NEAREST};
    if (!target_bind(scene->depth_copy, shape, "depth copy", frame))
        return false;
    Text defines = {0};
    define_if(&defines, scene->shape.multisampled, "MULTISAMPLED");
    define_if(&defines, frame->view.orthographic, "ORTHOGRAPHIC");
    GLuint program = screen_pass_program(frame, "depth_copy.frag", defines.items);
    ARRAY_FREE(defines);
    uniform_vec4(program, "terms", depth_terms(&frame->view));
    target_read_depth(scene, SLOT_SOURCE);

    frame_reset_state(frame);
    pass_begin(frame->passes, "depth copy");
    target_limit(part);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    glDisable(GL_SCISSOR_TEST);
    pass_end(frame->passes);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    target_read(scene->depth_copy, SLOT_SCENE_DEPTH);
    return program != 0;
}

bool scene_depth_bind(Frame *frame) {
    if (!frame->depth_is_copied)
        frame->depth_is_copied = scene_depth_bind_part(frame, view_whole_picture(&frame->view));
    return frame->depth_is_copied;
}
