#include "render/bloom.h"

#include "render/screen_pass.h"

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
static Plan make_plan(TargetShape shape, const Effect *effects, size_t effect_count) {
    Plan plan = {.block = reduction_to_rows(shape, FIRST_LEVEL_ROWS), .threshold = INFINITY};
    for (const Effect *effect = effects; effect < effects + effect_count; effect++) {
        plan.threshold = smaller(plan.threshold, effect->threshold);
        float given = 0;
        for (int level = 0; level < MOST_BLOOM_LEVELS && given < 1; level++) {
            float within =
                light_within((float)(plan.block << (level + 1)) / shape.height, effect->radius);
            plan.weights[level] += (within - given) * effect->strength * HALO_SHARE;
            plan.level_count = MAX(plan.level_count, level + 1);
            given = within;
        }
    }
    return plan;
}

static bool gather(Bloom *bloom, Frame *frame, const Target *scene, const Plan *plan) {
    bloom->halo_extent = reduced_extent(scene->shape, plan->block);
    Text defines = {0};
    text_append(&defines, "#define BLOCK %d\n%s", plan->block,
                scene->shape.multisampled ? "#define MULTISAMPLED\n" : "");
    GLuint program = screen_pass_program(frame, "effects/bloom_gather.frag", defines.items);
    ARRAY_FREE(defines);
    uniform_float(program, "threshold", larger(plan->threshold, 1e-6f));
    return screen_pass_draw(frame, &bloom->shrunk[0], shape_reduced(scene->shape, plan->block),
                            "bright light", scene);
}

static bool shrink(Bloom *bloom, Frame *frame, const Plan *plan) {
    screen_pass_program(frame, "effects/bloom_shrink.frag", NULL);
    for (int level = 1; level < plan->level_count; level++) {
        const Target *larger_level = &bloom->shrunk[level - 1];
        if (!screen_pass_draw(frame, &bloom->shrunk[level], shape_reduced(larger_level->shape, 2),
                              "shrunk light", larger_level))
            return false;
    }
    return true;
}

static bool sum(Bloom *bloom, Frame *frame, const Plan *plan) {
    GLuint program = screen_pass_program(frame, "effects/bloom_sum.frag", NULL);
    for (int level = plan->level_count - 1; level >= 0; level--) {
        const Target *own = &bloom->shrunk[level];
        bool widest = level == plan->level_count - 1;
        target_read(widest ? own : &bloom->summed[level + 1], SLOT_SECOND_SOURCE);
        uniform_vec2(program, "weights", VEC2(plan->weights[level], widest ? 0 : 1));
        if (!screen_pass_draw(frame, &bloom->summed[level], own->shape, "halo", own))
            return false;
    }
    return true;
}

bool bloom_draw(Bloom *bloom, Frame *frame, const Target *scene, const Effect *effects,
                size_t effect_count) {
    Plan plan = make_plan(scene->shape, effects, effect_count);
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
