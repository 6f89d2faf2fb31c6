// Which camera is in use, and how input changes it.
#include "world/controls.h"

#include "scene/tables.h"
#include "world/actors.h"
#include "world/ground.h"
#include "world/rig.h"
#include "world/rotation.h"

static const double orbit_per_view = 180;     // degrees for a drag across the view's height
static const double steering_rate = 90;       // degrees a second
static const double zoom_per_notch = 0.12;    // as a logarithm
static const double deepest_zoom = 14;        // likewise: about a million times, in or out
static const double seconds_per_notch = 0.25; // of travel, where the wheel moves the camera

Controls *controls_create(const World *world) {
    Controls *controls = NEW(Controls, 1);
    *controls = (Controls){.world = world,
                           .chosen = NO_INDEX,
                           .adjustments = NEW(Adjustment, world->rigs.count),
                           .steerings = NEW(Steering, world->steered_count)};
    return controls;
}

void controls_destroy(Controls *controls) {
    if (!controls)
        return;
    free(controls->adjustments);
    free(controls->steerings);
    free(controls);
}

void controls_use_camera(Controls *controls, uint32_t camera) {
    controls->chosen = camera < controls->world->cameras.count ? camera : NO_INDEX;
    controls->is_flying = false;
}

void controls_restart(Controls *controls) {
    memset(controls->adjustments, 0, controls->world->rigs.count * sizeof(Adjustment));
    memset(controls->steerings, 0, controls->world->steered_count * sizeof(Steering));
    controls->flight = (Adjustment){0};
}

bool controls_are_touched(const Controls *controls) {
    bool touched = controls->is_flying;
    for (size_t i = 0; i < controls->world->rigs.count; i++) {
        const Adjustment *moved = &controls->adjustments[i];
        touched |=
            dvec3_length(moved->shift) + dvec3_length(moved->degrees) + fabs(moved->zoom) > 0;
    }
    for (size_t i = 0; i < controls->world->steered_count; i++)
        touched |=
            dvec3_length(controls->steerings[i].shift) + fabs(controls->steerings[i].yaw) > 0;
    return touched;
}

static const Rig *camera_rig(const World *world, uint32_t camera) {
    return &world->rigs.items[world->cameras.items[camera].rig];
}

// The camera of that name if there is one, else the one in the same place.
static uint32_t matching_camera(const World *world, const World *earlier, uint32_t camera) {
    const char *name = camera_rig(earlier, camera)->camera->node.name;
    bool is_there = camera < world->cameras.count;
    if (is_there && strcmp(camera_name(world, camera), camera_name(earlier, camera)) == 0)
        return camera;
    for (uint32_t i = 0; name && i < world->cameras.count; i++)
        if (strcmp(camera_name(world, i), name) == 0)
            return i;
    return is_there ? camera : NO_INDEX;
}

void controls_inherit(Controls *controls, const Controls *earlier) {
    const World *world = controls->world;
    for (uint32_t before = 0; before < earlier->world->cameras.count; before++) {
        uint32_t camera = matching_camera(world, earlier->world, before);
        if (earlier->chosen == before)
            controls->chosen = camera;
        if (camera == NO_INDEX)
            continue;
        const Rig *rig = camera_rig(world, camera), *old_rig = camera_rig(earlier->world, before);
        if (rig->camera->type != old_rig->camera->type)
            continue;
        controls->adjustments[world->cameras.items[camera].rig] =
            earlier->adjustments[earlier->world->cameras.items[before].rig];
        if (rig->steering != NO_INDEX && old_rig->steering != NO_INDEX)
            controls->steerings[rig->steering] = earlier->steerings[old_rig->steering];
    }
    controls->is_flying = earlier->is_flying;
    controls->take_off = earlier->take_off;
    controls->flight = earlier->flight;
    controls->flight_speed = earlier->flight_speed;
}

uint32_t controls_camera(const Controls *controls, double time) {
    if (controls->is_flying || controls->chosen != NO_INDEX)
        return controls->is_flying ? NO_INDEX : controls->chosen;
    const World *world = controls->world;
    uint32_t cut = controls->journal ? journal_camera(controls->journal, time) : NO_INDEX;
    if (cut != NO_INDEX)
        return cut;
    uint32_t first_unscheduled = NO_INDEX;
    for (uint32_t i = 0; i < world->cameras.count; i++) {
        const Schedule *schedule = &camera_rig(world, i)->camera->schedule;
        bool scheduled = is_given(schedule->during[0]), on = schedule_is_on(schedule, time);
        uint32_t index = world->cameras.items[i].schedule_joint;
        for (; index != NO_INDEX; index = world->joints.items[index].frame.joint) {
            const Joint *joint = &world->joints.items[index];
            if (joint->kind == JOINT_SCHEDULE) {
                scheduled |= is_given(joint->schedule->during[0]);
                on = on && schedule_is_on(joint->schedule, time);
            }
        }
        if (scheduled && on)
            return i;
        if (!scheduled && on)
            first_unscheduled = MIN(first_unscheduled, i);
    }
    return first_unscheduled == NO_INDEX ? 0 : first_unscheduled;
}

const char *camera_name(const World *world, uint32_t camera) {
    if (camera == NO_INDEX)
        return "free";
    const Camera *written = camera_rig(world, camera)->camera;
    return written->node.name ? written->node.name : table_types(&camera_table)[written->type].word;
}

uint32_t camera_find(const World *world, Reference camera, Diagnostics *diagnostics) {
    const char *name = camera.name;
    Suggestion suggestion = {.typed = name};
    uint32_t of_that_type = NO_INDEX;
    for (uint32_t i = 0; i < world->cameras.count; i++) {
        const char *candidate = camera_name(world, i);
        if (strcmp(candidate, name) == 0) {
            if (camera_rig(world, i)->camera->node.name)
                return i;
            of_that_type = MIN(of_that_type, i);
        }
        suggestion_consider(&suggestion, candidate);
    }
    if (of_that_type != NO_INDEX)
        return of_that_type;
    char *end;
    long number = strtol(name, &end, 10);
    if (!*end && number >= 1 && (size_t)number <= world->cameras.count)
        return (uint32_t)number - 1;
    if (suggestion.best && *end)
        report_error(diagnostics, camera.where, "there is no camera \"%s\"; did you mean \"%s\"?",
                     name, suggestion.best);
    else
        report_error(diagnostics, camera.where,
                     "there is no camera \"%s\"; give a camera's name, or a number from 1 to %zu",
                     name, world->cameras.count);
    return NO_INDEX;
}

// The camera's own speed, else one that suits what it looks at and, less so, the whole scene.
static float flying_speed(const World *world, const Sight *sight) {
    if (is_given(sight->speed))
        return sight->speed;
    double extent = fmax(world->radius, sight->distance);
    return (float)(0.4 * cbrt(sight->distance * sight->distance * extent));
}

void controls_fly_freely(Controls *controls, double time, float aspect) {
    if (controls->is_flying)
        return;
    Pose pose = pose_at(controls->world, controls, time, aspect);
    Sight sight = rig_sight(&pose, pose.rig);
    controls->take_off = sight;
    controls->flight = (Adjustment){0};
    controls->flight_speed = flying_speed(pose.world, &sight);
    controls->is_flying = true;
}

static double view_height(const Sight *sight) {
    if (is_given(sight->orthographic))
        return sight->orthographic;
    return 2 * sight->distance * tan(sight->fov / 2 * RADIANS_PER_DEGREE);
}

// The pitch stops at the poles, and dragging on past one stores nothing up.
static void turn(Adjustment *adjustment, const Sight *sight, vec2s drag, double degrees_per_view) {
    double pitch = fmax(-90, fmin(sight->degrees.x + drag.y * degrees_per_view, 90));
    adjustment->degrees.x = fmax(-180, fmin(adjustment->degrees.x + pitch - sight->degrees.x, 180));
    adjustment->degrees.y -= drag.x * degrees_per_view;
}

static void zoom(Adjustment *adjustment, double notches) {
    adjustment->zoom =
        fmax(-deepest_zoom, fmin(adjustment->zoom + notches * zoom_per_notch, deepest_zoom));
}

// Keys move it over level ground if it `stays_level`, else the way it looks. Panning drags the
// picture along with the pointer.
static dvec3 travel(const Sight *sight, const Motion *motion, double speed, bool stays_level) {
    dvec3 keys = dvec3_from(motion->move);
    keys = dvec3_scale(keys, speed * motion->seconds);
    mat3s view = basis_from_degrees(sight->degrees);
    mat3s heading = stays_level ? basis_from_degrees((dvec3){.y = sight->degrees.y}) : view;
    dvec3 step = basis_apply(&heading, (dvec3){keys.x, 0, -keys.z});
    step.y += keys.y;
    dvec3 pan = dvec3_scale((dvec3){motion->pan.x, motion->pan.y, 0}, -view_height(sight));
    return basis_apply(&sight->level, dvec3_add(step, basis_apply(&view, pan)));
}

static void walk(Adjustment *adjustment, const Sight *sight, const Motion *motion, double speed,
                 bool on_ground) {
    dvec3 step = travel(sight, motion, speed, on_ground);
    if (is_given(sight->orthographic)) {
        zoom(adjustment, motion->zoom);
    } else {
        Motion wheel = {.seconds = (float)seconds_per_notch, .move.z = motion->zoom};
        step = dvec3_add(step, travel(sight, &wheel, speed, on_ground));
    }
    if (on_ground)
        step.y = 0;
    adjustment->shift = dvec3_add(adjustment->shift, step);
    turn(adjustment, sight, motion->turn, 1.5 * sight->fov);
}

// A brisk walk covers two and a half eye heights a second, whatever the scene's scale.
static double walking_speed(Pose *pose, const Rig *rig, const Sight *sight) {
    if (rig->ground == NO_INDEX || is_given(sight->speed))
        return flying_speed(pose->world, sight);
    Ground ground = pose_ground(pose, rig->ground);
    double eye_height = sight->eye.y - ground_footing(&ground, sight->eye).height;
    return fmax(2.5 * eye_height, 0.002 * pose->world->radius);
}

static void orbit(Adjustment *adjustment, const Sight *sight, const Motion *motion) {
    turn(adjustment, sight, motion->turn, orbit_per_view);
    zoom(adjustment, motion->zoom);
}

static void steer(Steering *steering, Pose *pose, const Rig *rig, const Sight *sight,
                  const Motion *motion) {
    double speed = is_given(sight->speed) ? sight->speed
                                          : 1.5 * fmax(glms_vec3_norm(rig->camera->offset),
                                                       1e-3 * pose->world->radius);
    Transform chased = pose_transform(pose, &pose->world->marks.items[rig->chased]);
    dvec3 back = dvec3_from(basis_rigid(&chased.basis).col[2]);
    steering->shift =
        dvec3_add(steering->shift, dvec3_scale(back, -motion->steer.y * speed * motion->seconds));
    steering->yaw -= motion->steer.x * steering_rate * motion->seconds;
}

void controls_move(Controls *controls, const Motion *motion, double time, float aspect) {
    if (!isfinite(motion->seconds + glms_vec3_norm2(motion->move) + glms_vec2_norm2(motion->turn) +
                  glms_vec2_norm2(motion->pan) + motion->zoom + glms_vec2_norm2(motion->steer)))
        return;
    if (controls->is_flying) {
        Sight sight = sight_walked(controls->take_off, &controls->flight);
        walk(&controls->flight, &sight, motion, controls->flight_speed, false);
        return;
    }
    Pose pose = pose_at(controls->world, controls, time, aspect);
    const Rig *rig = &pose.world->rigs.items[pose.rig];
    Adjustment *adjustment = &controls->adjustments[pose.rig];
    Sight sight = rig_sight(&pose, pose.rig);
    switch (rig->camera->type) {
    case CAMERA_TARGET:
        break;
    case CAMERA_FIRST_PERSON:
        walk(adjustment, &sight, motion, walking_speed(&pose, rig, &sight),
             rig->ground != NO_INDEX);
        break;
    case CAMERA_ARCBALL: {
        double speed = flying_speed(pose.world, &sight);
        adjustment->shift = dvec3_add(adjustment->shift, travel(&sight, motion, speed, true));
        orbit(adjustment, &sight, motion);
        break;
    }
    case CAMERA_CHASE:
        steer(&controls->steerings[rig->steering], &pose, rig, &sight, motion);
        orbit(adjustment, &sight, motion);
        break;
    }
}
