#include "world/rig.h"

#include "world/framing.h"
#include "world/ground.h"
#include "world/rotation.h"

// What the file says for one instant.
typedef struct {
    dvec3 eye, target;
    mat3s level;
    dvec3 blind_degrees; // which way it faces while the eye is on the target
} Shot;

static dvec3 mark_place(Pose *pose, uint32_t mark) {
    return pose_transform(pose, &pose->world->marks.items[mark]).origin;
}

static dvec3 given_or(dvec3 point, dvec3 fallback) {
    return is_given(point.x) ? point : fallback;
}

static dvec3 place_in_parent(Pose *pose, const Rig *rig, Transform parent, dvec3 point) {
    transform_shift(&parent, point);
    if (rig->ground != NO_INDEX) {
        Ground ground = pose_ground(pose, rig->ground);
        ground_set_down(&ground, &parent, point.y);
    }
    return parent.origin;
}

static Shot standing_shot(Pose *pose, const Rig *rig, const Camera *now) {
    Transform parent = pose_transform(pose, &rig->parent);
    Shot shot = {.level = basis_rigid(&parent.basis)};
    bool placed = is_given(now->position.x), frames = !placed && !rig->has_parent;
    if (rig->looked_at != NO_INDEX)
        shot.target = mark_place(pose, rig->looked_at);
    else if (frames && !is_given(now->target.x))
        shot.target = world_middle(pose->world);
    else
        shot.target = place_in_parent(pose, rig, parent,
                                      given_or(now->target, (dvec3){0, 0, placed ? 0 : -1}));
    if (frames)
        shot.eye = framing_eye(pose->world, rig->camera, shot.target, pose->aspect);
    else
        shot.eye = place_in_parent(pose, rig, parent, given_or(now->position, (dvec3){0}));
    return shot;
}

static Transform chased_frame(Pose *pose, const Rig *rig) {
    Transform frame = pose_transform(pose, &pose->world->marks.items[rig->chased]);
    frame.basis = basis_rigid(&frame.basis);
    return frame;
}

// The camera stands where its offset was `lag` seconds ago, so it needs no memory of past frames.
static Shot chasing_shot(Pose *pose, const Rig *rig, const Camera *now) {
    Pose earlier = {.world = pose->world,
                    .controls = pose->controls,
                    .time = pose->time - larger(now->lag, 0),
                    .aspect = pose->aspect};
    Transform was = chased_frame(&earlier, rig), is = chased_frame(pose, rig);
    dvec3 eye = transform_point(&was, dvec3_from(now->offset));
    if (is_given(now->position.x) && pose->time < now->lag) {
        // It sets out from its `position`, and has caught up once the lag has passed.
        dvec3 start = place_in_parent(pose, rig, pose_transform(pose, &rig->parent), now->position);
        float left = 1 - glm_smooth(clamp((float)pose->time / now->lag, 0, 1));
        eye = dvec3_add(eye, dvec3_scale(dvec3_sub(start, eye), left));
    }
    return (Shot){
        .eye = eye,
        .target = rig->looked_at != NO_INDEX
                      ? mark_place(pose, rig->looked_at)
                      : transform_point(&is, given_or(now->target, (dvec3){0})),
        .level = {GLM_MAT3_IDENTITY_INIT},
        .blind_degrees = degrees_towards(basis_apply(&is.basis, (dvec3){0, 0, -1})),
    };
}

bool rig_is_blind(Pose *pose, const Rig *rig) {
    Shot shot = standing_shot(pose, rig, rig->camera);
    return dvec3_length(dvec3_sub(shot.target, shot.eye)) == 0;
}

static void face_target(Sight *sight, const Shot *shot) {
    mat3s to_level = glms_mat3_transpose(shot->level);
    dvec3 ahead = dvec3_sub(shot->target, sight->eye);
    double distance = dvec3_length(ahead);
    sight->distance = distance > 0 ? distance : 1;
    sight->degrees =
        distance > 0 ? degrees_towards(basis_apply(&to_level, ahead)) : shot->blind_degrees;
}

static mat3s sight_basis(const Sight *sight) {
    return glms_mat3_mul(sight->level, basis_from_degrees(sight->degrees));
}

static dvec3 sight_ahead(const Sight *sight) {
    return dvec3_scale(dvec3_from(sight_basis(sight).col[2]), -sight->distance);
}

Sight sight_walked(Sight sight, const Adjustment *adjustment) {
    sight.eye = dvec3_add(sight.eye, adjustment->shift);
    sight.degrees = dvec3_add(sight.degrees, adjustment->degrees);
    sight.degrees.x = fmax(-90, fmin(sight.degrees.x, 90));
    sight.orthographic *= (float)exp(-adjustment->zoom);
    return sight;
}

static Sight sight_orbited(Sight sight, const Adjustment *adjustment) {
    dvec3 ahead = sight_ahead(&sight);
    sight = sight_walked(sight, adjustment);
    sight.distance *= exp(-adjustment->zoom);
    // Moving by the difference leaves an untouched eye exactly where the file put it.
    sight.eye = dvec3_add(sight.eye, dvec3_sub(ahead, sight_ahead(&sight)));
    return sight;
}

// Lifts an orbiting eye out of the ground, keeping its target in the middle of the picture.
static void keep_above(const Ground *ground, Sight *sight, const Shot *shot) {
    double clearance = 0.02 * sight->distance;
    double written = shot->eye.y - ground_footing(ground, shot->eye).height;
    double lowest = ground_footing(ground, sight->eye).height +
                    (written > 0 ? fmin(written, clearance) : clearance);
    if (sight->eye.y >= lowest)
        return;
    Shot lifted = {.target = dvec3_add(sight->eye, sight_ahead(sight)), .level = shot->level};
    sight->eye.y = lowest;
    face_target(sight, &lifted);
}

static double rise_along(const Ground *ground, dvec3 from, dvec3 step) {
    return ground_footing(ground, dvec3_add(from, step)).height -
           ground_footing(ground, from).height;
}

Sight rig_sight(Pose *pose, uint32_t index) {
    const Rig *rig = &pose->world->rigs.items[index];
    Camera now = *rig->camera;
    node_animate(&now.node, pose->time);
    Shot shot = (now.type == CAMERA_CHASE ? chasing_shot : standing_shot)(pose, rig, &now);
    Sight sight = {.eye = shot.eye,
                   .level = shot.level,
                   .fov = clamp(now.fov, 0.001f, 179.9f),
                   .orthographic = now.orthographic,
                   .near = now.near,
                   .far = now.far,
                   .speed = now.speed};
    face_target(&sight, &shot);

    Adjustment adjustment = pose->controls ? pose->controls->adjustments[index] : (Adjustment){0};
    bool orbits = now.type == CAMERA_ARCBALL || now.type == CAMERA_CHASE;
    Ground ground = rig->ground == NO_INDEX ? (Ground){0} : pose_ground(pose, rig->ground);
    if (ground.heightmap)
        adjustment.shift.y +=
            rise_along(&ground, orbits ? shot.target : shot.eye, adjustment.shift);
    if (now.type == CAMERA_ARCBALL) {
        const Track *spin = node_track(&rig->camera->node, &rig->camera->spin);
        adjustment.degrees.y += angle_spun(spin, (dvec3){.x = now.spin}, pose->time).x;
    }
    sight = (orbits ? sight_orbited : sight_walked)(sight, &adjustment);
    if (ground.heightmap && (orbits || !is_given(now.position.x)))
        keep_above(&ground, &sight, &shot);
    return sight;
}

Viewpoint sight_viewpoint(const Sight *sight) {
    return (Viewpoint){.transform = {sight_basis(sight), sight->eye},
                       .target = dvec3_add(sight->eye, sight_ahead(sight)),
                       .fov = sight->fov,
                       .orthographic = sight->orthographic,
                       .near = sight->near,
                       .far = sight->far};
}
