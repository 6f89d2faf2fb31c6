// Particle i is born at start + i / rate, so those alive are a range of indices.
#include "view/emissions.h"

#include "base/random.h"
#include "world/joint.h"

enum {
    DICE_PER_PARTICLE = 8, // as in shaders/particles/emitter.glsl
    MOST_RUNS = 256, // that schedules cut an emitter into exactly; any further ones are coarse
    JUMP_RATIO = 8,  // a step this many times as long as both beside it is a leap
    JUMP_HALVINGS = 16,
};

// Beyond this a double cannot count particles.
#define LAST_PARTICLE 0x1p53

// From `first` up to but not including `end`.
typedef struct {
    double first, end;
} Births;

static double birth_time(const Particles *style, double index) {
    return (is_given(style->start) ? style->start : 0) + index / style->rate;
}

// The first that is born at `time` or later.
static double born_from(const Particles *style, double time) {
    return ceil((time - birth_time(style, 0)) * style->rate);
}

static Births births_alive(const Particles *style, double time) {
    if (style->rate <= 0)
        return (Births){0};
    Births births = {born_from(style, time - style->life.max + SAME_TIME),
                     fmin(born_from(style, time + SAME_TIME), style->count)};
    births.first = is_given(style->start) ? fmax(births.first, 0) : births.first;
    return fmax(-births.first, births.end) < LAST_PARTICLE ? births : (Births){0};
}

static void add_run(Emissions *emissions, Emission emission, uint64_t seed, Births births) {
    emission.key = (uint32_t)(hash_mix(seed) + DICE_PER_PARTICLE * (uint64_t)(int64_t)births.first);
    emission.count = (uint32_t)(births.end - births.first);
    emission.youngest = fmax(emission.time - birth_time(&emission.style, births.end - 1), 0);
    ARRAY_PUSH(emissions->runs, emission);
}

// Where lives differ, this counts those that are younger than the mean.
static size_t count_alive(const Emission *emission, Births births) {
    const Particles *style = &emission->style;
    double mean_life = ((double)style->life.min + style->life.max) / 2;
    double first = fmax(births.first, born_from(style, emission->time - mean_life + SAME_TIME));
    return (size_t)fmax(births.end - first, 0);
}

static void include_place(Emission *emission, const ParticleReach *reach, const Transform *place) {
    Box box = box_transformed(reach->thrown, place, emission->source.origin);
    float scale = basis_stretch(&place->basis);
    box.min = glms_vec3_muladds(reach->carried.min, scale, box.min);
    box.max = glms_vec3_muladds(reach->carried.max, scale, box.max);
    emission->bounds = box_union(emission->bounds, box);
    emission->diameter = larger(emission->diameter, scale * reach->diameter);
}

static void measure(Emission *emission, const Emissions *emissions) {
    ParticleReach reach = particles_reach(&emission->style);
    emission->bounds = EMPTY_BOX;
    include_place(emission, &reach, &emission->source);
    for (size_t i = 0; emission->path != NO_INDEX && i <= PATH_STEPS; i++)
        include_place(emission, &reach, &emissions->paths.items[emission->path + i].transform);
}

static Transform place_at(const Pose *now, const Placement *placement, double time) {
    Pose then = {.world = now->world, .controls = now->controls, .time = time};
    if (placement_traits(now->world, placement) & (TRAIT_CARRIED | TRAIT_FACES_VIEWER))
        then = pose_at(now->world, now->controls, time, now->aspect);
    return pose_transform(&then, placement);
}

static float gap(const Transform *a, const Transform *b) {
    return glms_vec3_norm(offset_between(a->origin, b->origin));
}

// A track that starts over, or a cut, must not leave a line of particles across the leap.
static float find_jump(const Pose *pose, const Placement *placement, const PathPoint *point,
                       double time, double step) {
    const Transform *newer = &point[0].transform, *older = &point[1].transform;
    double low = 0, high = 1;
    for (int i = 0; i < JUMP_HALVINGS; i++) {
        double middle = (low + high) / 2;
        Transform between = place_at(pose, placement, time - middle * step);
        *(gap(&between, newer) < gap(&between, older) ? &low : &high) = middle;
    }
    return (float)high;
}

static void trace_path(Emissions *emissions, Emission *emission, const Pose *pose,
                       const Placement *placement) {
    double step = (double)emission->style.life.max / (PATH_STEPS - 1);
    double newest = ceil(pose->time / step);
    emission->path = (uint32_t)emissions->paths.count;
    emission->path_step = step;
    emission->path_lead = newest * step - pose->time;
    for (int i = 0; i <= PATH_STEPS; i++)
        ARRAY_PUSH(emissions->paths,
                   (PathPoint){place_at(pose, placement, (newest - i) * step), -1});

    PathPoint *points = &emissions->paths.items[emission->path];
    float gaps[PATH_STEPS + 2] = {0}; // with one to spare at each end
    for (int i = 0; i < PATH_STEPS; i++)
        gaps[i + 1] = gap(&points[i].transform, &points[i + 1].transform);
    for (int i = 0; i < PATH_STEPS; i++)
        if (gaps[i + 1] > JUMP_RATIO * larger(gaps[i], gaps[i + 2]))
            points[i].jump = find_jump(pose, placement, &points[i], (newest - i) * step, step);
}

// Whether the schedules above a placement have it on at `time`, and a later time up to which that
// holds. A camera's own schedule, and what events have done, count as they are now.
static bool is_on_until(Pose *pose, const Placement *placement, double time, double *until) {
    bool on = true;
    *until = INFINITY;
    while (placement->joint != NO_INDEX) {
        const Joint *joint = &pose->world->joints.items[placement->joint];
        if (joint->kind == JOINT_CAMERA)
            return pose_placement(pose, placement, &(Transform){0}) && on;
        if ((joint->kind == JOINT_SPAWN || joint->kind == JOINT_REMOVAL) &&
            !pose_gate_is_open(pose, joint)) {
            *until = INFINITY;
            return false;
        }
        if (joint->kind == JOINT_SCHEDULE) {
            on &= schedule_is_on(joint->schedule, time);
            *until = fmin(*until, schedule_next_change(joint->schedule, time));
        }
        placement = &joint->frame;
    }
    return on;
}

static Emission emission_of(Emissions *emissions, Pose *pose, const PlacedParticles *placed) {
    Emission emission = {.name = placed->name,
                         .style = placed->style,
                         .time = pose_clock(pose, &placed->placement),
                         .source = pose_transform(pose, &placed->placement),
                         .path = NO_INDEX};
    node_animate(&emission.style.node, emission.time);
    if (placed->style.space == SPACE_WORLD && !placement_is_fixed(pose->world, &placed->placement))
        trace_path(emissions, &emission, pose, &placed->placement);
    measure(&emission, emissions);
    return emission;
}

static void gather_emitter(Emissions *emissions, Pose *pose, const PlacedParticles *placed) {
    const Particles *style = &placed->style;
    Births alive = births_alive(style, pose_clock(pose, &placed->placement)),
           run = {.end = alive.first};
    double shortest = ceil((alive.end - alive.first) / MOST_RUNS), until;
    Emission emission = {0};
    for (int runs = 0; run.end < alive.end; runs++) {
        run.first = run.end;
        bool on = is_on_until(pose, &placed->placement, birth_time(style, run.first), &until);
        run.end = fmax(born_from(style, until - SAME_TIME),
                       run.first + (runs < MOST_RUNS ? 1 : shortest));
        run.end = fmin(run.end, alive.end);
        if (!on)
            continue;
        if (!emission.name)
            emission = emission_of(emissions, pose, placed);
        emissions->alive += count_alive(&emission, run);
        add_run(emissions, emission, placed->seed, run);
    }
}

void emissions_gather(Emissions *emissions, Pose *pose) {
    emissions->runs.count = emissions->paths.count = emissions->alive = 0;
    FOR_EACH (placed, pose->world->particles)
        gather_emitter(emissions, pose, placed);
}

// Copies of an emitter are written in one place, and differ only in whether they move.
void emissions_add_understudies(Emissions *emissions, Pose *pose) {
    Map kinds = {0};
    FOR_EACH (placed, pose->world->particles) {
        const uint32_t kind[] = {placed->style.node.where,
                                 placement_is_fixed(pose->world, &placed->placement)};
        size_t known = kinds.count;
        if (map_intern(&kinds, kind, sizeof kind, (uint32_t)known) != known)
            continue;
        Emission emission = emission_of(emissions, pose, placed);
        emission.count = 1;
        ARRAY_PUSH(emissions->runs, emission);
    }
    map_free(&kinds);
}

void emissions_free(Emissions *emissions) {
    ARRAY_FREE(emissions->runs);
    ARRAY_FREE(emissions->paths);
}

void emissions_add(Emissions *emissions, Emission emission, uint64_t seed) {
    Births births = births_alive(&emission.style, emission.time);
    emission.path = NO_INDEX;
    measure(&emission, emissions);
    if (births.first < births.end)
        add_run(emissions, emission, seed, births);
}
