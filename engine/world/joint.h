// A joint takes the frame that it hangs in and changes it in one way. An object that travels and
// spins hangs from two; whatever is still about it is folded into the placements between them.
#pragma once

#include "format/track.h"
#include "world/pose.h"

typedef enum {
    JOINT_SCHEDULE, // switches on and off, and moves nothing
    JOINT_REMOVAL,  // likewise, once an event has removed its actor
    JOINT_SPAWN,   // to where its idle actor was last spawned; what hangs from it has its own clock
    JOINT_TRAVEL,  // along a track of positions
    JOINT_STEER,   // as the user drives it
    JOINT_GROUND,  // up or down, to a height above a terrain
    JOINT_AIM,     // towards a mark, or the camera in use
    JOINT_SPIN,    // at a steady rate
    JOINT_TURN,    // by tracks of rotation or spin
    JOINT_STRETCH, // by a track of scales
    JOINT_NUMERAL, // along a line of text, and on and off, as its number changes
    JOINT_CAMERA,  // to wherever a rig puts its camera
} JointKind;

// A joint has the traits of all that it hangs from.
enum {
    TRAIT_MOVES = 1,
    TRAIT_SCHEDULED = 2,
    TRAIT_CARRIED = 4,      // by a camera
    TRAIT_FACES_VIEWER = 8, // also when what it looks at or stands on does
    TRAIT_SPAWNED = 16,
};

struct Joint {
    Placement frame;
    uint8_t kind, traits;
    uint16_t effort; // how many joints its pose may take, itself included
    uint32_t other;  // its actor, steering, ground, mark (NO_INDEX: the camera in use) or rig
    union {
        const Schedule *schedule;
        const Track *track; // travel, stretch
        struct {
            const Track *travel; // may be NULL; its Y adds to `height`
            double height;
        } ground;
        struct {
            vec3s start, rate;
        } spin;
        struct {
            const Object *object;
            float yaw; // added to the object's own
        } turn;
        struct {
            const Numeral *piece;
            const Lettering *lettering;
        } numeral;
    };
};

struct PlacedLight {
    Placement placement; // at the light, and turned like its parent
    const Light *light;
    uint64_t identity; // see Lineage
};

static inline unsigned placement_traits(const World *world, const Placement *placement) {
    return placement->joint == NO_INDEX ? 0 : world->joints.items[placement->joint].traits;
}

// The world before there is a user or a camera: for building and measuring it.
static inline Pose pose_at_start(const World *world) {
    return (Pose){.world = world, .aspect = 1};
}

// Where a placement is, whether or not it is on.
static inline Transform pose_transform(Pose *pose, const Placement *placement) {
    Transform transform;
    pose_placement(pose, placement, &transform);
    return transform;
}

// The angle that a steady or tracked rate has built up by `time`.
static inline dvec3 angle_spun(const Track *track, dvec3 steady_rate, double time) {
    return track ? track_integral(track, time) : dvec3_scale(steady_rate, time);
}
