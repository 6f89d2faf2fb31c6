// How a camera gets from what the file says, and what the user did, to where it is.
#pragma once

#include "world/joint.h"

struct Rig {
    const Camera *camera;
    Placement parent;
    bool has_parent;
    uint32_t ground;            // NO_INDEX without `on`
    uint32_t looked_at, chased; // marks, or NO_INDEX
    uint32_t steering;          // of the chased object
};

// The rigs are made in the order that they are needed; these list them as the user counts them.
struct PlacedCamera {
    uint32_t rig;
    uint32_t schedule_joint; // the joint that its parent hangs from, which may switch it off
};

// What the user has done to one camera. Zeroed, it changes nothing.
typedef struct {
    dvec3 shift;   // of the eye that walks, or of the point that is orbited
    dvec3 degrees; // pitch and yaw
    double zoom;   // the logarithm of how much closer it has come
} Adjustment;

typedef struct {
    dvec3 shift;
    double yaw;
} Steering;

// A camera's place as angles, which is how input changes it.
typedef struct {
    dvec3 eye;
    mat3s level;                               // the rotation from which the angles are measured
    dvec3 degrees;                             // pitch and yaw
    double distance;                           // to the target
    float fov, orthographic, near, far, speed; // as the camera has them now
} Sight;

struct Controls {
    const World *world;
    uint32_t chosen;               // NO_INDEX: as the scene says
    Adjustment *adjustments;       // for each rig
    Steering *steerings;           // for each chased object
    const struct Journal *journal; // of events; may be NULL
    bool is_flying;
    Sight take_off; // where free flight began
    Adjustment flight;
    float flight_speed;
};

Sight rig_sight(Pose *pose, uint32_t index);
// A sight walked and turned as a first-person camera is.
Sight sight_walked(Sight sight, const Adjustment *adjustment);
Viewpoint sight_viewpoint(const Sight *sight);
// Whether the camera sits on its target, before the user has touched it.
bool rig_is_blind(Pose *pose, const Rig *rig);
