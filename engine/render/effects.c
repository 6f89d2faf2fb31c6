#include "render/effects.h"

#include "render/ambient_occlusion.h"
#include "render/color_chain.h"
#include "render/lens.h"

struct Effects {
    // Those that are on in this frame, each in the listed order.
    EffectList occlusions, focuses, shutters, blooms, tonemaps, colors;
    Target scene;
    AmbientOcclusion occlusion;
    Lens lens;
    Bloom bloom;
    ColorChain chain;
};

Effects *effects_create(void) {
    return NEW(Effects, 1);
}

void effects_destroy(Effects *effects) {
    target_free(&effects->scene);
    ambient_occlusion_free(&effects->occlusion);
    lens_free(&effects->lens);
    bloom_free(&effects->bloom);
    color_chain_free(&effects->chain);
    free(effects);
}

static EffectList *list_of(Effects *effects, EffectType type) {
    EffectList *const of_light[] = {[EFFECT_SSAO] = &effects->occlusions,
                                    [EFFECT_DEPTH_OF_FIELD] = &effects->focuses,
                                    [EFFECT_MOTION_BLUR] = &effects->shutters,
                                    [EFFECT_BLOOM] = &effects->blooms,
                                    [EFFECT_TONEMAP] = &effects->tonemaps};
    return effect_works_on_light(type) ? of_light[type] : &effects->colors;
}

static void choose_effects(Effects *effects, const Frame *frame, const Effect *stand_in) {
    for (EffectType type = 0; type <= EFFECT_TONEMAP; type++)
        list_of(effects, type)->count = 0;
    FOR_EACH (effect, frame->world->scene->effects) {
        Effect now;
        EffectList *list = list_of(effects, effect->type);
        if (effect_at(effect, frame->pose.time, &now))
            list->items[list->count++] = now;
    }
    if (stand_in) {
        effects->colors.items[0] = *stand_in;
        effects->colors.count = 1;
    }
}

// Sums that are only going to be clamped need fine steps but no range, and fixed point adds them
// without the rounding of half floats. A lamp needs its range to blur into a bright disc or streak.
static GLenum scene_format(const Effects *effects, bool adds_light) {
    if (effects->focuses.count || effects->shutters.count || effects->blooms.count ||
        effects->tonemaps.count)
        return GL_RGBA16F;
    return adds_light ? GL_RGBA16 : GL_SRGB8_ALPHA8;
}

bool effects_begin_scene(Effects *effects, Frame *frame, bool adds_light, const Effect *stand_in) {
    choose_effects(effects, frame, stand_in);
    // Dividing by a small alpha needs fine steps too.
    GLenum format = scene_format(effects, adds_light || frame->transparent);
    if (!target_begin_view(&effects->scene, format, "scene", frame))
        return false;
    if (frame->transparent)
        glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    return true;
}

void effects_shade_opaque(Effects *effects, Frame *frame) {
    if (effects->occlusions.count == 0)
        return;
    pass_begin(frame->passes, "ambient occlusion");
    FOR_EACH (effect, effects->occlusions)
        ambient_occlusion_draw(&effects->occlusion, frame, effect);
    pass_end(frame->passes);
}

// NULL after an error.
static const Target *through_lens(Effects *effects, Frame *frame, const Stage *stage) {
    const Target *light = &effects->scene;
    const struct {
        const char *name;
        const EffectList *list;
    } passes[] = {{"depth of field", &effects->focuses}, {"motion blur", &effects->shutters}};
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (passes[i].list->count == 0)
            continue;
        pass_begin(frame->passes, passes[i].name);
        FOR_EACH (effect, *passes[i].list)
            light = light ? lens_blur(&effects->lens, frame, stage, light, effect) : NULL;
        pass_end(frame->passes);
    }
    return light;
}

static void try_stand_ins(Effects *effects, Frame *frame, ChainRequest request) {
    EffectList stand_in = {.count = 1};
    request.colors = &stand_in;
    pass_begin(frame->passes, "stand-in effects");
    for (EffectType type = 0; type < EFFECT_CUSTOM; type++) {
        stand_in.items[0] = effect_default(type);
        color_chain_draw(&effects->chain, frame, &request);
    }
    pass_end(frame->passes);
}

static GLuint develop(Effects *effects, Frame *frame, const Target *light, bool tries_stand_ins) {
    const EffectList *blooms = &effects->blooms;
    if (blooms->count && !bloom_draw(&effects->bloom, frame, light, blooms->items, blooms->count))
        return 0;
    ChainRequest request = {light, blooms->count ? &effects->bloom : NULL, &effects->tonemaps,
                            &effects->colors};
    if (tries_stand_ins)
        try_stand_ins(effects, frame, request);
    return color_chain_draw(&effects->chain, frame, &request);
}

GLuint effects_finish(Effects *effects, Frame *frame, const Stage *stage, bool tries_stand_ins) {
    frame->depth_is_copied = false; // water has been drawn since any copy was made
    // Motion blur is left out of a frame in which nothing moves, which then needs other shaders.
    if (frame->view.rehearses && effects->shutters.count > 0 && effects->focuses.count == 0)
        develop(effects, frame, &effects->scene, tries_stand_ins);
    const Target *light = through_lens(effects, frame, stage);
    return light ? develop(effects, frame, light, tries_stand_ins) : 0;
}
