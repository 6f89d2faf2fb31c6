#include "render/bloom.h"

#include "gpu/program.h"

enum { FIRST_LEVEL_ROWS = 180 }; // roughly, whatever the picture's size

#define HALO_SHARE 0.35f // of the bright light, at a strength of 1

typedef struct {
    int block; // pixels a side under one texel of the first level
    int level_count;
    float weights[MOST_BLOOM_LEVELS];
    float threshold;
} Plan;

// How much of a halo's light is in blurs no wider than `width`, a share of the picture's height.
// Each doubling of width holds a little less light than the last, which gives a bright core and
// a long faint skirt.
static float light_within(float width, float radius) {
    const float narrowest = 1.0f / FIRST_LEVEL_ROWS;
    float octaves = larger(log2f(radius / narrowest), 0.1f);
    float progress = clamp(log2f(width / narrowest) / octaves, 0, 1);
    progress *= 1.15f * progress / (progress + 0.15f); // the first level's texels would show
    return progress * (1.75f - 0.75f * progress);
}

// Weights follow each level's true width, so the halo is the same at any resolution.
static Plan make_plan(int height, const Effect *effects, size_t effect_count) {
    Plan plan = {.block = MAX((height + FIRST_LEVEL_ROWS / 2) / FIRST_LEVEL_ROWS, 1),
                 .threshold = INFINITY};
    for (const Effect *effect = effects; effect < effects + effect_count; effect++) {
        plan.threshold = smaller(plan.threshold, effect->threshold);
        float given = 0;
        for (int level = 0; level < MOST_BLOOM_LEVELS && given < 1; level++) {
            float within =
                light_within((float)(plan.block << (level + 1)) / height, effect->radius);
            plan.weights[level] += (within - given) * effect->strength * HALO_SHARE;
            plan.level_count = MAX(plan.level_count, level + 1);
            given = within;
        }
    }
    return plan;
}

static TargetShape reduced(TargetShape shape, int factor) {
    return (TargetShape){(shape.width + factor - 1) / factor, (shape.height + factor - 1) / factor,
                         .format = GL_RGBA16F, .filter = GL_LINEAR};
}

static GLuint use_program(Frame *frame, const char *fragment, const char *defines) {
    return gpu_use_program(frame->gpu, (ProgramRecipe){"fullscreen.vert", fragment, defines},
                           frame->diagnostics);
}

static bool gather(Bloom *bloom, Frame *frame, const Target *scene, const Plan *plan) {
    TargetShape shape = reduced(scene->shape, plan->block);
    if (!target_bind(&bloom->shrunk[0], shape, "bright light", frame))
        return false;
    bloom->halo_extent = VEC2((float)scene->shape.width / (shape.width * plan->block),
                              (float)scene->shape.height / (shape.height * plan->block));
    Text defines = {0};
    text_append(&defines, "#define BLOCK %d\n%s", plan->block,
                scene->shape.multisampled ? "#define MULTISAMPLED\n" : "");
    GLuint program = use_program(frame, "effects/bloom_gather.frag", defines.items);
    ARRAY_FREE(defines);
    uniform_float(program, "threshold", larger(plan->threshold, 1e-6f));
    target_read(scene, SLOT_SOURCE);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    return true;
}

static bool shrink(Bloom *bloom, Frame *frame, const Plan *plan) {
    use_program(frame, "effects/bloom_shrink.frag", NULL);
    for (int level = 1; level < plan->level_count; level++) {
        const Target *larger_level = &bloom->shrunk[level - 1];
        if (!target_bind(&bloom->shrunk[level], reduced(larger_level->shape, 2), "shrunk light",
                         frame))
            return false;
        target_read(larger_level, SLOT_SOURCE);
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
    return true;
}

static bool sum(Bloom *bloom, Frame *frame, const Plan *plan) {
    GLuint program = use_program(frame, "effects/bloom_sum.frag", NULL);
    for (int level = plan->level_count - 1; level >= 0; level--) {
        const Target *own = &bloom->shrunk[level];
        bool widest = level == plan->level_count - 1;
        if (!target_bind(&bloom->summed[level], own->shape, "halo", frame))
            return false;
        target_read(own, SLOT_SOURCE);
        target_read(widest ? own : &bloom->summed[level + 1], SLOT_SECOND_SOURCE);
        uniform_vec2(program, "weights", VEC2(plan->weights[level], widest ? 0 : 1));
        pass_draw_fullscreen(frame->passes, frame->gpu);
    }
    return true;
}

bool bloom_draw(Bloom *bloom, Frame *frame, const Target *scene, const Effect *effects,
                size_t effect_count) {
    Plan plan = make_plan(scene->shape.height, effects, effect_count);
    pass_begin(frame->passes, "bloom");
    bool drawn = gather(bloom, frame, scene, &plan) && shrink(bloom, frame, &plan) &&
                 sum(bloom, frame, &plan);
    pass_end(frame->passes);
    target_read(&bloom->summed[0], SLOT_SECOND_SOURCE);
    return drawn;
}

void bloom_free(Bloom *bloom) {
    for (int level = 0; level < MOST_BLOOM_LEVELS; level++) {
        target_free(&bloom->shrunk[level]);
        target_free(&bloom->summed[level]);
    }
}
