#include "view/rehearsals.h"

#include "base/random.h"
#include "view/fireworks_smoke.h"

enum { SAMPLES = 128, MOST_CHANGES = 8, CAMERAS_ON_KEYS = 9 };

typedef enum { FEATURE_CAMERA, FEATURE_EFFECTS, FEATURE_SHADOWS, FEATURE_PARTICLES } Feature;

typedef struct {
    const Pose *start;
    Map met;
    ARRAY(size_t) shadowed_lights;
    Display display;
    Emissions emissions;
    Rehearsals plan;
} Planner;

static bool is_new(Planner *planner, Feature feature, uint64_t which) {
    const uint64_t key[] = {feature, which};
    size_t known = planner->met.count;
    return map_intern(&planner->met, key, sizeof key, (uint32_t)known) == known;
}

static uint64_t effects_on(const Scene *scene, double time) {
    uint64_t bits = 0;
    FOR_EACH (effect, scene->effects) {
        Effect now;
        bits = bits << 1 | effect_at(effect, time, &now);
    }
    return bits;
}

// Casters have shaders of their own, which are needed once a light with shadows comes on.
static bool has_new_shadows(Planner *planner, double time) {
    const Pose *start = planner->start;
    Pose pose = pose_at(start->world, start->controls, time, start->aspect);
    bool found = false;
    FOR_EACH (index, planner->shadowed_lights)
        found |=
            pose_light(&pose, *index, &(PosedLight){0}) && is_new(planner, FEATURE_SHADOWS, *index);
    return found;
}

// Equal for emitters that are drawn the same way.
static uint64_t kind_of(const Emission *emission) {
    const Particles *style = &emission->style;
    const uintptr_t traits[] = {(uintptr_t)style->texture,
                                style->shape,
                                style->sprite,
                                style->shading,
                                style->blend,
                                style->swirl != 0,
                                style->turbulence > 0,
                                style->streak > 0,
                                style->softness > 0,
                                emission->path != NO_INDEX};
    uint64_t kind = 0;
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        kind = hash_pair(kind, traits[i]);
    return kind;
}

static bool has_new_particles(Planner *planner, double time) {
    const Pose *start = planner->start;
    if (start->world->particles.count + start->world->fireworks.count == 0)
        return false;
    Pose pose = pose_at(start->world, start->controls, time, start->aspect);
    display_gather(&planner->display, &pose);
    emissions_gather(&planner->emissions, &pose);
    smoke_add(&planner->emissions, &planner->display);
    bool found = false;
    FOR_EACH (emission, planner->emissions.runs)
        found |= is_new(planner, FEATURE_PARTICLES, kind_of(emission));
    return found;
}

static bool has_something_new(Planner *planner, double time) {
    const Pose *start = planner->start;
    bool found = is_new(planner, FEATURE_CAMERA, controls_camera(start->controls, time));
    found |= is_new(planner, FEATURE_EFFECTS, effects_on(start->world->scene, time));
    found |= has_new_shadows(planner, time);
    found |= has_new_particles(planner, time);
    return found;
}

static void add(Planner *planner, Rehearsal rehearsal) {
    if (planner->plan.count < MOST_REHEARSALS)
        planner->plan.items[planner->plan.count++] = rehearsal;
}

static void consider(Planner *planner, double time) {
    if (has_something_new(planner, time))
        add(planner, (Rehearsal){time, NO_INDEX});
}

// Even samples would miss a flash.
static void consider_schedule(Planner *planner, const Schedule *schedule, double end) {
    double time = schedule_next_change(schedule, planner->start->time);
    for (int i = 0; i < MOST_CHANGES && time <= end; i++) {
        double next = schedule_next_change(schedule, time);
        consider(planner, (time + fmin(next, end)) / 2);
        time = next;
    }
}

Rehearsals rehearsals_plan(const Pose *start, double end, bool every_camera) {
    Planner planner = {.start = start};
    for (size_t i = 0; i < start->world->lights.count; i++)
        if (light_source(start->world, i)->shadows)
            ARRAY_PUSH(planner.shadowed_lights, i);
    has_something_new(&planner, start->time);
    FOR_EACH (effect, start->world->scene->effects)
        consider_schedule(&planner, &effect->schedule, end);
    for (int i = 1; i <= SAMPLES; i++)
        consider(&planner, start->time + (end - start->time) * i / SAMPLES);
    size_t cameras = every_camera ? MIN(start->world->cameras.count, CAMERAS_ON_KEYS) : 0;
    for (uint32_t camera = 0; camera < cameras; camera++)
        if (is_new(&planner, FEATURE_CAMERA, camera))
            add(&planner, (Rehearsal){start->time, camera});
    emissions_free(&planner.emissions);
    display_free(&planner.display);
    map_free(&planner.met);
    ARRAY_FREE(planner.shadowed_lights);
    return planner.plan;
}
