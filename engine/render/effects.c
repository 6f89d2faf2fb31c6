#include "render/effects.h"

#include "format/track.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/bloom.h"

// The effects of one stage that are on in this frame, in the listed order.
typedef struct {
    Effect items[MOST_EFFECTS + 1];
    size_t count;
} Stage;

struct Effects {
    Stage blooms, tonemaps, colors;
    Target scene, picture;
    Bloom bloom;
};

Effects *effects_create(void) {
    return NEW(Effects, 1);
}

void effects_destroy(Effects *effects) {
    target_free(&effects->scene);
    target_free(&effects->picture);
    bloom_free(&effects->bloom);
    free(effects);
}

static Stage *stage_of(Effects *effects, EffectType type) {
    return type == EFFECT_BLOOM     ? &effects->blooms
           : type == EFFECT_TONEMAP ? &effects->tonemaps
                                    : &effects->colors;
}

static void choose_effects(Effects *effects, const Frame *frame, const Effect *stand_in) {
    effects->blooms.count = effects->tonemaps.count = effects->colors.count = 0;
    FOR_EACH (effect, frame->world->scene->effects) {
        Effect now = *effect;
        node_animate(&now.node, frame->pose.time);
        Stage *stage = stage_of(effects, now.type);
        if (now.strength > 0 && schedule_is_on(&now.schedule, frame->pose.time))
            stage->items[stage->count++] = now;
    }
    if (stand_in) {
        effects->colors.count = 0;
        Stage *stage = stage_of(effects, stand_in->type);
        stage->items[stage->count++] = *stand_in;
    }
}

// Sums that are only going to be clamped need fine steps but no range, and fixed point adds them
// without the rounding of half floats.
static GLenum scene_format(const Effects *effects, bool adds_light) {
    if (effects->blooms.count > 0 || effects->tonemaps.count > 0)
        return GL_RGBA16F;
    return adds_light ? GL_RGBA16 : GL_SRGB8_ALPHA8;
}

bool effects_begin_scene(Effects *effects, Frame *frame, bool adds_light, const Effect *stand_in) {
    choose_effects(effects, frame, stand_in);
    return target_begin_view(&effects->scene, scene_format(effects, adds_light), "scene", frame);
}

static bool holds_finished_bytes(const Target *scene) {
    return scene->shape.format == GL_SRGB8_ALPHA8 && !scene->shape.multisampled;
}

// Lists a stage's calls as "STEP(sepia, 0) STEP(night, 1)", each with its place in `settings`.
static void define_steps(Text *defines, const char *macro, const Stage *stage, vec4s *settings,
                         size_t *setting_count) {
    if (stage->count == 0)
        return;
    text_append(defines, "#define %s", macro);
    FOR_EACH (effect, *stage) {
        text_append(defines, " STEP(%s, %zu)", effect_name(effect->type), *setting_count);
        settings[(*setting_count)++] = VEC4(effect->strength, effect->exposure, 0, 0);
    }
    text_append(defines, "\n");
}

// Resolves the samples, adds the halo, maps tones and applies the colour effects, all in one pass.
static void draw_picture(Effects *effects, Frame *frame) {
    const Target *scene = &effects->scene;
    bool reads_bytes = holds_finished_bytes(scene) && GLAD_GL_EXT_texture_sRGB_decode;
    Text defines = {0};
    text_append(&defines, "%s%s%s%s", scene->shape.multisampled ? "#define MULTISAMPLED\n" : "",
                scene->shape.format == GL_RGBA16F ? "#define UNBOUNDED\n" : "",
                reads_bytes ? "#define ALREADY_ENCODED\n" : "",
                effects->blooms.count > 0 ? "#define BLOOM\n" : "");
    vec4s settings[MOST_EFFECTS + 1];
    size_t setting_count = 0;
    define_steps(&defines, "LIGHT_STEPS", &effects->tonemaps, settings, &setting_count);
    define_steps(&defines, "COLOR_STEPS", &effects->colors, settings, &setting_count);
    text_append(&defines, "#define STEP_COUNT %zu\n", setting_count);
    GLuint program = gpu_use_program(
        frame->gpu, (ProgramRecipe){"fullscreen.vert", "effects/finish.frag", defines.items},
        frame->diagnostics);
    ARRAY_FREE(defines);
    uniform_vec4_array(program, "settings", settings, setting_count);
    uniform_vec2(program, "halo_extent", effects->bloom.halo_extent);
    target_read(scene, SLOT_SOURCE);
    if (reads_bytes)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    if (effects->colors.count > 0) // the shader's result is then encoded already
        glDisable(GL_FRAMEBUFFER_SRGB);
    pass_begin(frame->passes, setting_count > 0 ? "effects" : "resolve");
    pass_draw_fullscreen(frame->passes, frame->gpu);
    pass_end(frame->passes);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

GLuint effects_finish(Effects *effects, Frame *frame) {
    const Target *scene = &effects->scene;
    if (holds_finished_bytes(scene) && effects->colors.count == 0)
        return scene->framebuffer;
    if (effects->blooms.count > 0 &&
        !bloom_draw(&effects->bloom, frame, scene, effects->blooms.items, effects->blooms.count))
        return 0;
    TargetShape shape = {scene->shape.width, scene->shape.height, GL_SRGB8_ALPHA8,
                         .filter = GL_NEAREST};
    if (!target_bind(&effects->picture, shape, "picture", frame))
        return 0;
    draw_picture(effects, frame);
    return effects->picture.framebuffer;
}
