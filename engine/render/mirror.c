#include "render/mirror.h"

#include "render/screen_pass.h"
#include "view/waves.h"

void mirror_free(Mirror *mirror) {
    if (mirror->stage.props)
        stage_destroy(&mirror->stage);
    target_free(&mirror->scene);
    target_free(&mirror->resolved);
    target_free(&mirror->streaked);
}

static Frame mirrored_frame(const Mirror *mirror, const Frame *frame) {
    Frame mirrored = *frame;
    mirrored.view = mirror->view;
    return mirrored;
}

void mirror_prepare(Mirror *mirror, const Stage *viewer, const Frame *frame,
                    const WaterLevel *level) {
    if (!mirror->stage.props)
        mirror->stage = stage_create(viewer->props);
    mirror->stage.shadows = viewer->shadows;
    mirror->view =
        water_mirror_view(level, &frame->view, level->sights[0].now.reflection, &mirror->part);
    Frame mirrored = mirrored_frame(mirror, frame);
    stage_prepare(&mirror->stage, &mirrored);
}

// Keeps a lookup away from the texels that were not drawn.
static void set_bounds(const Mirror *mirror, GLuint program) {
    PixelRect part = mirror->part;
    float width = (float)mirror->view.width, height = (float)mirror->view.height;
    uniform_vec4(program, "mirror_bounds",
                 VEC4(((float)part.left + 0.5f) / width, ((float)part.bottom + 0.5f) / height,
                      ((float)part.right - 0.5f) / width, ((float)part.top - 0.5f) / height));
    uniform_vec2(program, "angular_extent", view_angular_extent(&mirror->view));
}

void mirror_bind(const Mirror *mirror, GLuint program) {
    target_read(mirror->picture, SLOT_SOURCE);
    set_bounds(mirror, program);
}

// Draws `fragment` into `target`, which then is the mirror's picture.
static bool filter(Mirror *mirror, Frame *frame, const WaterLevel *level, Target *target,
                   const char *fragment) {
    TargetShape shape = {frame->view.width, frame->view.height, GL_RGBA16F, .filter = GL_LINEAR};
    if (!target_bind(target, shape, fragment, frame))
        return false;
    Text defines = {0};
    define_if(&defines, mirror->picture->shape.multisampled, "MULTISAMPLED");
    define_if(&defines, frame->view.orthographic, "ORTHOGRAPHIC");
    GLuint program = screen_pass_program(frame, fragment, defines.items);
    ARRAY_FREE(defines);
    const Water *water = &level->sights[0].now;
    uniform_vec4(program, "surface", frame->view.planes[NEAR_PLANE]);
    uniform_float(program, "depth_span", view_mirror_span(&frame->view));
    uniform_float(program, "slope", waves_slope(water));
    uniform_float(program, "wavelength", water->wavelength);
    mirror_bind(mirror, program);
    target_read_depth(&mirror->scene, SLOT_SECOND_SOURCE);
    target_limit(mirror->part);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    mirror->picture = target;
    return program != 0;
}

bool mirror_draw(Mirror *mirror, const Frame *frame, const WaterLevel *level) {
    Frame mirrored = mirrored_frame(mirror, frame);
    stage_bind(&mirror->stage, &mirrored);
    target_limit(mirror->part);
    bool drawn = target_begin_view(&mirror->scene, GL_RGBA16F, "mirror", &mirrored);
    if (drawn) {
        stage_draw_opaque(&mirror->stage, &mirrored);
        stage_draw_blended(&mirror->stage, &mirrored, true);
        mirror->picture = &mirror->scene;
        drawn = filter(mirror, &mirrored, level, &mirror->resolved, "water/mirror_resolve.frag");
    }
    if (drawn && level->sights[0].now.waves > 0)
        drawn = filter(mirror, &mirrored, level, &mirror->streaked, "water/mirror_streak.frag");
    glDisable(GL_SCISSOR_TEST);
    return drawn;
}
