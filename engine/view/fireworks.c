#include "view/fireworks.h"

#include "base/random.h"

#include <cglm/euler.h>

#define SAME_TIME 1e-6
// Beyond this a double cannot count rockets.
#define LAST_ROCKET 0x1p53
// No spark strays farther than this many of its burst's radii.
#define FARTHEST_SPARK 1.25f

// In a busier display only some bursts leave smoke, or it would cost more than all their sparks.
enum { MOST_CLOUDS = 24 };

// How a shape differs from a peony. Where its sparks go is in shaders/fireworks/burst.glsl.
typedef struct {
    float weight, trail; // times the show's gravity and trail
    float lean;          // the most degrees by which it is turned about X and about Y
    uint32_t sparks_per_star, most_stars;
} Character;

static const Character characters[] = {
    [BURST_PEONY] = {1, 1, 180, 1, MOST_PARTICLES},
    [BURST_RING] = {1, 1, 45, 4, MOST_PARTICLES},
    [BURST_WILLOW] = {2.2f, 4.5f, 0, 2, MOST_PARTICLES},
    [BURST_PALM] = {1.7f, 4, 12, 1, 13},
    [BURST_CROSSETTE] = {1, 2, 180, 1, 4 * 14},
    [BURST_CRACKLE] = {1, 1.5f, 180, 5, MOST_PARTICLES},
    [BURST_HEART] = {1, 0.4f, 14, 3, MOST_PARTICLES},
};

static float random_in(Random *random, Range range) {
    return random_between(random, range.min, range.max);
}

static mat3s random_lean(Random *random, float lean) {
    vec3s angles = {0};
    angles.x = glm_rad(random_between(random, -lean, lean));
    angles.y = glm_rad(random_between(random, -lean, lean));
    mat4s turn = glms_mat4_identity();
    glm_euler_yxz(angles.raw, turn.raw);
    return glms_mat4_pick3(turn);
}

static float smoke_of(const Fireworks *show) {
    return is_given(show->smoke) ? show->smoke : (float)(show->glow > 0);
}

// Rocket `index` of a show, in the show's own frame.
static Rocket design_rocket(const PlacedFireworks *placed, uint64_t index, double since_launch) {
    const Fireworks *show = placed->fireworks;
    BurstShape shape = show->shapes.items[index % show->shapes.count];
    const Character *character = &characters[shape];
    uint32_t sparks = (uint32_t)show->sparks;
    double age = since_launch - show->rise;
    Rocket rocket = {
        .name = placed->name,
        .shape = shape,
        .color = show->colors.items[index % show->colors.count],
        .age = fabs(age) < SAME_TIME ? 0 : (float)age,
        .rise = show->rise,
        .gravity = show->gravity * character->weight,
        .spark_radius = show->spark_size / 2,
        .trail = show->trail * character->trail,
        .glow = show->glow,
        .smoke = smoke_of(show),
        .sparks = sparks,
        .stars = MIN((sparks - 1) / character->sparks_per_star + 1, character->most_stars),
    };
    Random random = {hash_pair(placed->seed, index)};
    rocket.seed = (uint32_t)random_bits(&random);
    rocket.center.x = show->spread.x * random_between(&random, -0.5f, 0.5f);
    rocket.center.z = show->spread.y * random_between(&random, -0.5f, 0.5f);
    rocket.center.y = rocket.climb.y = random_in(&random, show->height);
    rocket.radius = random_in(&random, show->radius);
    rocket.life = random_in(&random, show->life);
    rocket.axes = glms_mat3_scale(random_lean(&random, character->lean), rocket.radius);
    rocket.tail = show->rise > 0 ? smaller(2 * show->trail, 0.35f * rocket.life) : 0;
    return rocket;
}

// Gravity is scaled with the rest, but pulls straight down however the launcher is turned.
static void place_rocket(Rocket *rocket, const Transform *launcher) {
    float scale = basis_stretch(&launcher->basis);
    rocket->center = transform_point(launcher, rocket->center);
    rocket->climb = glms_mat3_mulv(launcher->basis, rocket->climb);
    rocket->axes = glms_mat3_mul(launcher->basis, rocket->axes);
    rocket->radius *= scale;
    rocket->spark_radius *= scale;
    rocket->gravity *= scale;
}

// Of every `stride` rockets one, until `lives` times its sparks' life after it bursts.
static void gather_show(Rockets *rockets, Pose *pose, const PlacedFireworks *placed, double lives,
                        double stride) {
    const Fireworks *show = placed->fireworks;
    double elapsed = pose_clock(pose, &placed->placement) - show->start;
    double first =
        fmax(ceil((elapsed - show->rise - lives * show->life.max) * show->rate / stride), 0) *
        stride;
    double last = fmin(floor((elapsed + SAME_TIME) * show->rate), show->count - 1);
    Transform launcher;
    if (first > last || last > LAST_ROCKET || !pose_placement(pose, &placed->placement, &launcher))
        return;
    bool moves = !placement_is_fixed(pose->world, &placed->placement);
    for (uint64_t index = (uint64_t)first; index <= (uint64_t)last; index += (uint64_t)stride) {
        double since_launch = elapsed - (double)index / show->rate;
        Rocket rocket = design_rocket(placed, index, since_launch);
        if (since_launch - show->rise > lives * rocket.life - SAME_TIME)
            continue;
        if (moves) { // a rocket does not follow what it has left
            Pose then =
                pose_at(pose->world, pose->controls, pose->time - since_launch, pose->aspect);
            pose_placement(&then, &placed->placement, &launcher);
        }
        place_rocket(&rocket, &launcher);
        if (rocket.spark_radius > 0)
            ARRAY_PUSH(*rockets, rocket);
    }
}

void display_gather(Display *display, Pose *pose) {
    display->rockets.count = display->smoking.count = display->sparks = 0;
    FOR_EACH (placed, pose->world->fireworks) {
        const Fireworks *show = placed->fireworks;
        gather_show(&display->rockets, pose, placed, 1, 1);
        double clouds = fmin(show->rate * SMOKE_LIVES * show->life.max, show->count);
        if (smoke_of(show) > 0 && clouds > 0)
            gather_show(&display->smoking, pose, placed, SMOKE_LIVES, ceil(clouds / MOST_CLOUDS));
    }
    FOR_EACH (rocket, display->rockets)
        display->sparks += rocket->age >= 0 ? rocket->sparks : 0;
}

void display_free(Display *display) {
    ARRAY_FREE(display->rockets);
    ARRAY_FREE(display->smoking);
}

// How far sparks have fallen, against a drag that leaves a tenth of their speed at half their life.
static float fallen(const Rocket *rocket, float age) {
    double drag = 2 * log(10) / rocket->life, slowing = drag * larger(age, 0);
    return (float)(rocket->gravity * (slowing + expm1(-slowing)) / (drag * drag));
}

dvec3 rocket_middle(const Rocket *rocket) {
    if (rocket->age < 0) {
        double ahead = rocket->age / larger(rocket->rise, -rocket->age);
        return dvec3_sub(rocket->center, dvec3_scale(dvec3_from(rocket->climb), ahead * ahead));
    }
    return dvec3_sub(rocket->center, (dvec3){0, fallen(rocket, rocket->age), 0});
}

Ball burst_bounds(const Rocket *rocket, dvec3 eye) {
    float half_drop = fallen(rocket, rocket->age) / 2;
    Ball ball = {offset_between(eye, rocket->center), FARTHEST_SPARK * rocket->radius};
    ball.center.y -= half_drop;
    ball.radius += fabsf(half_drop) + LARGEST_SPARK * rocket->spark_radius;
    return ball;
}

Ball shell_bounds(const Rocket *rocket, dvec3 eye) {
    float tail_drop = fabsf(rocket->gravity) * rocket->tail * rocket->tail / 2;
    Ball ball = burst_bounds(rocket, eye);
    ball.center = glms_vec3_muladds(rocket->climb, -0.5f, ball.center);
    ball.radius += 0.56f * glms_vec3_norm(rocket->climb) + tail_drop;
    return ball;
}
