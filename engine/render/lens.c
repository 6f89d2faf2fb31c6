#include "render/lens.h"

#include "render/scene_depth.h"
#include "render/screen_pass.h"

enum { LENS_ROWS = 360 }; // roughly, whatever the picture's size

// Wider discs are gathered from a smaller picture, to bound the number of taps.
#define WIDEST_DISC 7.0f
// Nearer things blur more than the furthest, up to this many times as much.
#define NEAR_BLUR 1.25f
// A lens that is focused further than this many metres blurs the distance less and less.
#define PORTRAIT_DEPTH 8.0f

static float depth_of_target(const Frame *frame) {
    vec3s offset = offset_between(frame->view.eye, frame->pose.viewpoint.target);
    return larger(glms_vec3_dot(offset, frame->view.forward), 1e-3f);
}

static bool find_focus(Lens *lens, Frame *frame, const Effect *effect) {
    bool is_fixed = effect->type == EFFECT_DEPTH_OF_FIELD && is_given(effect->focus);
    GLuint program =
        screen_pass_program(frame, "effects/focus.frag", is_fixed ? NULL : "#define AUTOMATIC\n");
    uniform_float(program, "given", is_fixed ? effect->focus : depth_of_target(frame));
    TargetShape shape = {1, 1, GL_R32F, .filter = GL_NEAREST};
    bool drawn = screen_pass_draw(frame, &lens->focus, shape, "focus", NULL);
    target_read(&lens->focus, SLOT_SECOND_SOURCE);
    return drawn;
}

static GLuint use_light_program(Frame *frame, const char *fragment, const Target *light, int block,
                                bool of_alpha) {
    Text defines = {0};
    text_append(&defines, "#define BLOCK %d\n#define CHANNELS %s\n", block,
                of_alpha ? "aaa" : "rgb");
    define_if(&defines, light->shape.multisampled, "MULTISAMPLED");
    GLuint program = screen_pass_program(frame, fragment, defines.items);
    ARRAY_FREE(defines);
    return program;
}

// `radius` is in texels. The taps lie about a texel and a half apart, and smoothing fills the gaps.
static const Target *gather_discs(Lens *lens, Frame *frame, float radius) {
    float reach = NEAR_BLUR * radius + 0.5f;
    Text defines = {0};
    text_append(&defines, "#define TAPS %d\n", 16 * (int)ceilf(reach * reach / 15));
    GLuint program = screen_pass_program(frame, "effects/focus_gather.frag", defines.items);
    ARRAY_FREE(defines);
    uniform_vec3(program, "radii", VEC3(radius, NEAR_BLUR * radius, reach));
    if (!screen_pass_draw(frame, &lens->layers[0], lens->shrunk.shape, "discs", &lens->shrunk))
        return NULL;
    screen_pass_program(frame, "effects/focus_smooth.frag", NULL);
    return screen_pass_draw(frame, &lens->layers[1], lens->shrunk.shape, "smoothed discs",
                            &lens->layers[0])
               ? &lens->layers[1]
               : NULL;
}

static const Target *gather_streaks(Lens *lens, Frame *frame) {
    if (!target_bind(&lens->layers[0], lens->shrunk.shape, "streaks", frame))
        return NULL;
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    GLuint program = screen_pass_program(frame, "effects/motion_gather.frag", NULL);
    uniform_float(program, "tile", (float)lens->velocity.tile);
    return screen_pass_draw(frame, &lens->layers[0], lens->shrunk.shape, "streaks", &lens->shrunk)
               ? &lens->layers[0]
               : NULL;
}

static const Target *blur_channels(Lens *lens, Frame *frame, const Stage *stage,
                                   const Target *light, const Effect *effect, bool of_alpha) {
    bool of_motion = effect->type == EFFECT_MOTION_BLUR;
    float size = effect->strength * (of_motion ? effect->shutter : effect->radius);
    if (size == 0 || (of_motion && !velocity_prepare(&lens->velocity, frame, stage, size)))
        return light;
    float radius = of_motion ? 0 : size * (float)light->shape.height;
    int block = MAX(reduction_to_rows(light->shape, LENS_ROWS), (int)ceilf(radius / WIDEST_DISC));
    if (!scene_depth_bind(frame) || !find_focus(lens, frame, effect))
        return NULL;
    uniform_float(use_light_program(frame, "effects/lens_shrink.frag", light, block, of_alpha),
                  "portrait_depth", of_motion ? 1e30f : PORTRAIT_DEPTH);
    if (!screen_pass_draw(frame, &lens->shrunk, shape_reduced(light->shape, block), "shrunk light",
                          light) ||
        (of_motion && !velocity_draw(&lens->velocity, frame, stage, block)))
        return NULL;
    const Target *layer =
        of_motion ? gather_streaks(lens, frame) : gather_discs(lens, frame, radius / (float)block);
    if (!layer)
        return NULL;

    GLuint program = use_light_program(frame, "effects/lens_cover.frag", light, block, of_alpha);
    uniform_vec2(program, "second_extent", reduced_extent(light->shape, block));
    target_read(layer, SLOT_SECOND_SOURCE);
    Target *result = &lens->results[light == &lens->results[0]];
    TargetShape shape = {light->shape.width, light->shape.height, GL_RGBA16F, .filter = GL_NEAREST};
    glColorMask(!of_alpha, !of_alpha, !of_alpha, GL_TRUE);
    bool drawn = screen_pass_draw(frame, result, shape, "blurred light", light);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return drawn ? result : NULL;
}

// The blurs have no channel to spare, so a transparent picture's alpha takes a turn of its own.
const Target *lens_blur(Lens *lens, Frame *frame, const Stage *stage, const Target *light,
                        const Effect *effect) {
    const Target *result = blur_channels(lens, frame, stage, light, effect, false);
    return result && frame->transparent ? blur_channels(lens, frame, stage, light, effect, true)
                                        : result;
}

void lens_free(Lens *lens) {
    target_free(&lens->focus);
    target_free(&lens->shrunk);
    for (int i = 0; i < 2; i++) {
        target_free(&lens->layers[i]);
        target_free(&lens->results[i]);
    }
    velocity_free(&lens->velocity);
}
