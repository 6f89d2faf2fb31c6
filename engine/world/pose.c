// Evaluates joints.
#include "world/pose.h"

#include "world/actors.h"
#include "world/ground.h"
#include "world/rig.h"
#include "world/rotation.h"

static Pose pose_through(uint32_t rig, const World *world, const Controls *controls, double time,
                         float aspect) {
    Pose pose = {.world = world, .controls = controls, .time = time, .aspect = aspect, .rig = rig};
    Sight sight = rig == NO_INDEX ? sight_walked(controls->take_off, &controls->flight)
                                  : rig_sight(&pose, pose.rig);
    pose.viewpoint = sight_viewpoint(&sight);
    pose.has_viewpoint = true;
    // Whether a camera's children are on depends on which camera is in use.
    memset(pose.remembered, 0, sizeof pose.remembered);
    return pose;
}

Pose pose_at(const World *world, const Controls *controls, double time, float aspect) {
    uint32_t camera = controls_camera(controls, time);
    uint32_t rig = camera == NO_INDEX ? NO_INDEX : world->cameras.items[camera].rig;
    return pose_through(rig, world, controls, time, aspect);
}

Pose pose_through_camera(const Pose *pose, uint32_t camera, float aspect) {
    const World *world = pose->world;
    return pose_through(world->cameras.items[camera].rig, world, pose->controls, pose->time,
                        aspect);
}

Pose pose_shifted(const Pose *pose, double seconds) {
    return pose_through(pose->rig, pose->world, pose->controls, pose->time + seconds, pose->aspect);
}

bool placement_is_fixed(const World *world, const Placement *placement) {
    return !(placement_traits(world, placement) & TRAIT_MOVES);
}

static inline dvec3 spin_degrees(const Joint *joint, double time) {
    return dvec3_add(dvec3_from(joint->spin.start),
                     dvec3_scale(dvec3_from(joint->spin.rate), time));
}

static dvec3 turn_degrees(const Joint *joint, double time) {
    const Object *object = joint->turn.object;
    const Track *rotation = node_track(&object->node, &object->rotation);
    dvec3 degrees = rotation ? track_value(rotation, time) : dvec3_from(object->rotation);
    degrees.y += joint->turn.yaw;
    const Track *spin = node_track(&object->node, &object->spin);
    return dvec3_add(degrees, angle_spun(spin, dvec3_from(object->spin), time));
}

static void steer(const Pose *pose, const Joint *joint, Transform *frame) {
    if (!pose->controls)
        return;
    const Steering *steering = &pose->controls->steerings[joint->other];
    frame->origin = dvec3_add(frame->origin, steering->shift);
    transform_turn(frame, (dvec3){.y = steering->yaw});
}

static void set_down(Pose *pose, const Joint *joint, double time, Transform *frame) {
    Ground ground = pose_ground(pose, joint->other);
    double travelled = joint->ground.travel ? track_value(joint->ground.travel, time).y : 0;
    ground_set_down(&ground, frame, joint->ground.height + travelled);
}

static void aim(Pose *pose, const Joint *joint, Transform *frame) {
    if (joint->other != NO_INDEX)
        transform_aim(frame, pose_transform(pose, &pose->world->marks.items[joint->other]).origin);
    else if (pose->has_viewpoint)
        transform_aim(frame, pose->viewpoint.transform.origin);
}

// What a camera carries is on while its schedule is, and whenever the user looks through it.
static bool carry(Pose *pose, const Joint *joint, Transform *frame) {
    if (pose->has_viewpoint && pose->rig == joint->other) {
        *frame = pose->viewpoint.transform;
        return true;
    }
    Sight sight = rig_sight(pose, joint->other);
    *frame = sight_viewpoint(&sight).transform;
    return schedule_is_on(&pose->world->rigs.items[joint->other].camera->schedule, pose->time);
}

static const Stints *stints_of(const Pose *pose, const Joint *joint) {
    static const Stints none = {0};
    return pose->controls && pose->controls->journal
               ? &pose->controls->journal->of_actor[joint->other]
               : &none;
}

double pose_clock(const Pose *pose, const Placement *placement) {
    if (!(placement_traits(pose->world, placement) & TRAIT_SPAWNED))
        return pose->time;
    const Joint *joint = &pose->world->joints.items[placement->joint];
    while (joint->kind != JOINT_SPAWN)
        joint = &pose->world->joints.items[joint->frame.joint];
    const Stint *stint = stint_at(stints_of(pose, joint), pose->time);
    return stint ? pose->time - stint->from : 0;
}

bool pose_gate_is_open(const Pose *pose, const Joint *gate) {
    const Stint *stint = stint_at(stints_of(pose, gate), pose->time);
    if (gate->kind == JOINT_SPAWN)
        return stint && pose->time + SAME_TIME < stint->until;
    // A part of something spawned is back whenever the whole is spawned anew.
    return !stint || (gate->traits & TRAIT_SPAWNED &&
                      stint->from + SAME_TIME < pose->time - pose_clock(pose, &gate->frame));
}

static bool spawn(const Pose *pose, const Joint *joint, Transform *frame) {
    const Stints *stints = stints_of(pose, joint);
    const Stint *stint = stint_at(stints, pose->time);
    bool is_on = stint && pose->time + SAME_TIME < stint->until;
    // Idle, it waits where it will next appear, so that no trail leads there from elsewhere.
    size_t next = stint ? (size_t)(stint - stints->items) + 1 : 0;
    if (!is_on && next < stints->count && (!stint || pose->time > stint->until + SAME_TIME))
        stint = &stints->items[next];
    if (stint)
        transform_shift(frame,
                        dvec3_add(stint->position, dvec3_scale(dvec3_from(stint->velocity),
                                                               fmax(pose->time - stint->from, 0))));
    return is_on;
}

static bool show_numeral(const Joint *joint, double time, Transform *frame) {
    float x;
    bool shows = numeral_at(joint->numeral.piece, joint->numeral.lettering, time, &x);
    transform_shift(frame, (dvec3){.x = x});
    return shows;
}

// Changes `frame` as the joint does. False if the joint switches it off.
static bool apply_joint(Pose *pose, const Joint *joint, Transform *frame) {
    double time = joint->traits & TRAIT_SPAWNED ? pose_clock(pose, &joint->frame) : pose->time;
    switch ((JointKind)joint->kind) {
    case JOINT_SCHEDULE:
        return schedule_is_on(joint->schedule, time);
    case JOINT_REMOVAL:
        return pose_gate_is_open(pose, joint);
    case JOINT_SPAWN:
        return spawn(pose, joint, frame);
    case JOINT_NUMERAL:
        return show_numeral(joint, time, frame);
    case JOINT_CAMERA:
        return carry(pose, joint, frame);
    case JOINT_TRAVEL:
        transform_shift(frame, track_value(joint->track, time));
        break;
    case JOINT_STEER:
        steer(pose, joint, frame);
        break;
    case JOINT_GROUND:
        set_down(pose, joint, time, frame);
        break;
    case JOINT_AIM:
        aim(pose, joint, frame);
        break;
    case JOINT_SPIN:
        transform_turn(frame, spin_degrees(joint, time));
        break;
    case JOINT_TURN:
        transform_turn(frame, turn_degrees(joint, time));
        break;
    case JOINT_STRETCH:
        transform_stretch(frame, vec3_from(track_value(joint->track, time)));
        break;
    }
    return true;
}

// The result lasts until another joint is posed.
static const PosedJoint *pose_joint(Pose *pose, uint32_t index) {
    // Fibonacci hashing, as the joints of equal copies lie at equal distances.
    PosedJoint *slot = &pose->remembered[(index * 0x9e3779b9u >> 28) % REMEMBERED_JOINTS];
    if (slot->known && slot->joint == index)
        return slot;
    const Joint *joint = &pose->world->joints.items[index];
    Transform frame;
    bool shown = pose_placement(pose, &joint->frame, &frame);
    shown &= apply_joint(pose, joint, &frame);
    *slot = (PosedJoint){frame, index, .known = true, .shown = shown};
    return slot;
}

bool pose_placement(Pose *pose, const Placement *placement, Transform *transform) {
    if (placement->joint == NO_INDEX) {
        *transform = placement->transform;
        return true;
    }
    const PosedJoint *posed = pose_joint(pose, placement->joint);
    *transform = transform_compose(&posed->transform, &placement->transform);
    return posed->shown;
}

Transform pose_within(Pose *pose, const Placement *placement, uint32_t joint) {
    if (placement->joint == joint || placement->joint == NO_INDEX)
        return placement->transform;
    const Joint *own = &pose->world->joints.items[placement->joint];
    Transform frame = pose_within(pose, &own->frame, joint);
    apply_joint(pose, own, &frame);
    return transform_compose(&frame, &placement->transform);
}

static inline void prefetch(const void *start, size_t size) {
    enum { CACHE_LINE = 64 };
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
}

void pose_instances(Pose *pose, const uint32_t *instances, size_t count, Transform *transforms,
                    bool *shown) {
    enum { LEAD = 8 }; // turns between asking for memory and using it
    const Instance *all = pose->world->instances.items;
    const Joint *joints = pose->world->joints.items;
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * LEAD < count)
            prefetch(&all[instances[i + 2 * LEAD]], sizeof(Placement));
        uint32_t coming = i + LEAD < count ? all[instances[i + LEAD]].placement.joint : NO_INDEX;
        if (coming != NO_INDEX)
            prefetch(&joints[coming], sizeof(Joint));

        const Placement *placement = &all[instances[i]].placement;
        const Joint *joint = placement->joint == NO_INDEX ? NULL : &joints[placement->joint];
        shown[i] = true;
        if (!joint) {
            transforms[i] = placement->transform;
        } else if (joint->kind == JOINT_SPIN && joint->frame.joint == NO_INDEX) {
            // Quicker to work out than to remember.
            Transform frame = joint->frame.transform;
            transform_turn(&frame, spin_degrees(joint, pose->time));
            transforms[i] = transform_compose(&frame, &placement->transform);
        } else {
            shown[i] = pose_placement(pose, placement, &transforms[i]);
        }
    }
}
