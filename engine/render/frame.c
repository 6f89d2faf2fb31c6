#include "render/frame.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/fog_volumes.h"
#include "world/stillness.h"

// Laid out as the Frame block in shaders/lib/frame.glsl.
typedef struct {
    mat4s view_projection;
    vec4s camera_axes[3];
    vec3s eye;
    float far_z;
    vec3s ambient;
    float pixels_per_metre;
    vec3s fog_color;
    float padding;
    vec2s fog_terms, resolution, half_extent;
    vec2s fog_layer;
    vec3s fog_glow;
    float mirror_y;
    vec4s sun;
} FrameBlock;

void frame_reset_state(const Frame *frame) {
    if (frame->gpu->has_clip_control)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_BLEND);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void frame_encode_in_shader(const Frame *frame, Text *defines) {
    define_if(defines, frame->shaders_encode, "ENCODES");
    if (frame->shaders_encode)
        glDisable(GL_FRAMEBUFFER_SRGB);
}

// Folds each equation's constants into the rate and the offset that fog.glsl uses.
static vec2s fog_terms(const Fog *fog) {
    if (fog->type == FOG_LINEAR)
        return glms_vec2_divs(VEC2(-1, fog->end), larger(fog->end - fog->start, 1e-9f));
    return VEC2(-GLM_LOG2Ef * fog->density * (fog->type == FOG_EXP2 ? fog->density : 1), 0);
}

static vec2s fog_layer(const Fog *fog, dvec3 eye) {
    float per_metre = 1 / larger(fog->falloff, 1e-3f);
    return VEC2((float)(eye.y - fog->height) * per_metre, per_metre);
}

void frame_upload(const Frame *frame, GLuint buffer) {
    const View *view = &frame->view;
    float far_z = gpu_far_z(frame->gpu);
    FrameBlock block = {
        .view_projection =
            glms_mat4_mul(view_clipping_projection(view, far_z), view_rotation(view)),
        .camera_axes = {glms_vec4(view->right, 0), glms_vec4(view->up, 0),
                        glms_vec4(view->forward, 0)},
        .eye = vec3_from(view->eye),
        .far_z = far_z,
        .ambient = frame->surroundings.ambient,
        .pixels_per_metre = view_pixels_at_one_metre(view),
        .fog_color = frame->surroundings.fog.color,
        .fog_terms = fog_terms(&frame->surroundings.fog),
        .fog_layer = fog_layer(&frame->surroundings.fog, view->eye),
        .fog_glow = frame->surroundings.fog_glow,
        .mirror_y = -view->planes[NEAR_PLANE].w * view->planes[NEAR_PLANE].y,
        .sun = glms_vec4(frame->surroundings.daylight.sun, 0),
        .resolution = VEC2((float)view->width, (float)view->height),
        .half_extent = view->half_extent,
    };
    gpu_stream_block(BLOCK_FRAME, buffer, &block, sizeof block);
}

bool frame_freezes_surroundings(const Frame *frame) {
    return frame_may_freeze(frame) && surroundings_are_still(frame->world);
}

void frame_append_defines(const Frame *frame, Text *defines) {
    static const char *const fog_names[] = {
        [FOG_EXP2] = "FOG_EXP2", [FOG_EXP] = "FOG_EXP", [FOG_LINEAR] = "FOG_LINEAR"};
    const Scene *scene = frame->world->scene;
    const Surroundings *now = &frame->surroundings;
    const Fog *fog = scene->fog;
    bool follows_sun = has_atmosphere(scene) && frame->world->sun != NO_INDEX;
    if (frame_freezes_surroundings(frame))
        freeze_floats(defines, "frame.ambient", now->ambient.raw, 3);
    if (frame_freezes_surroundings(frame) && fog && !fog->node.tracks) {
        vec2s terms = fog_terms(&now->fog);
        freeze_floats(defines, "frame.fog_terms", terms.raw, 2);
        freeze_floats(defines, "frame.fog_color", now->fog.color.raw, 3);
        freeze_floats(defines, "frame.fog_glow", now->fog_glow.raw, 3);
        if (follows_sun)
            freeze_floats(defines, "frame.sun", now->daylight.sun.raw, 3);
    }
    if (fog)
        text_append(defines, "#define FOG\n#define %s\n", fog_names[fog->type]);
    define_if(defines, frame->view.of_mirror && (fog || frame->fog_volume_room > 0), "FOG_FOLDS");
    define_if(defines, fog && fog->is_layer, "FOG_LAYER");
    fog_volumes_append_defines(frame, defines);
    define_if(defines, fog && follows_sun && !is_given(fog->color.x), "FOG_GLOWS");
    if (frame->view.orthographic)
        text_append(defines, "#define ORTHOGRAPHIC\n");
}
