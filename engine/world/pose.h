// The world at one instant.
#pragma once

#include "world/controls.h"
#include "world/daylight.h"

// Where the camera in use is, and its lens.
typedef struct {
    Transform transform; // no scale or mirroring; it looks along -Z
    dvec3 target;
    float fov;          // vertical, in degrees
    float orthographic; // the view's height; may be not given
    float near, far;    // may be not given
} Viewpoint;

enum { REMEMBERED_JOINTS = 16 };

typedef struct {
    Transform transform;
    uint32_t joint;
    bool known, shown;
} PosedJoint;

// A value that remembers the joints it met last. Each thread works on a copy of its own.
typedef struct {
    const World *world;
    const Controls *controls;
    double time;
    Viewpoint viewpoint;
    float aspect;
    bool has_viewpoint; // false until the camera has been placed
    uint32_t rig;       // of the camera in use, if `has_viewpoint`; NO_INDEX when flying freely
    PosedJoint remembered[REMEMBERED_JOINTS];
} Pose;

// `aspect` is the picture's width over its height, for cameras that frame everything.
Pose pose_at(const World *world, const Controls *controls, double time, float aspect);
// So many seconds later, through the same camera even if the scene cuts to another.
Pose pose_shifted(const Pose *pose, double seconds);
// The same instant, with another of the world's cameras in use.
Pose pose_through_camera(const Pose *pose, uint32_t camera, float aspect);

// The placement in the world, which it gives even while a schedule has it off and the result is
// false.
bool pose_placement(Pose *pose, const Placement *placement, Transform *transform);
// The time on its own clock, which for what is spawned starts then.
double pose_clock(const Pose *pose, const Placement *placement);
// For a joint that removes or spawns: whether its actor is on stage.
bool pose_gate_is_open(const Pose *pose, const Joint *gate);
// In the frame of a joint that it hangs from.
Transform pose_within(Pose *pose, const Placement *placement, uint32_t joint);
// The same as pose_placement for many instances, and faster. `shown[i]` is false while that
// instance is off.
void pose_instances(Pose *pose, const uint32_t *instances, size_t count, Transform *transforms,
                    bool *shown);

typedef struct {
    LightType type;
    dvec3 position;
    vec3s direction; // of unit length
    vec3s radiance;  // colour times intensity
    float range;
    float cos_outer, cos_inner; // a spot fades between these; cos_inner is the greater
    float shadow_softness;
} PosedLight;

// For an index into `world->lights`. False while the light is off or black.
bool pose_light(Pose *pose, size_t index, PosedLight *light);
// The way that it shines, even while it is off.
vec3s pose_light_direction(Pose *pose, size_t index);
// A light as the scene describes it.
const Light *light_source(const World *world, size_t index);
// A light's type, which never changes.
LightType light_type(const World *world, size_t index);
// Whether it is a directional light that always shines one way, which it then gives.
bool sun_keeps_direction(const World *world, size_t index, vec3s *direction);
// Whether pose_light gives the same at all times.
bool light_is_still(const World *world, size_t index);

// For a generated sky, which is given as it is at the pose's time.
Daylight pose_daylight(const Pose *original, const Sky *sky);
// What an atmosphere leaves of the light of its sun, which shines along `direction`.
vec3s daylight_filter(const Pose *pose, vec3s direction, bool reddens);

// The air and the backdrop, with every default resolved.
typedef struct {
    vec3s background, ambient;
    vec3s backdrop;    // what things are mostly seen against: the sky's horizon, or the background
    Fog fog;           // meaningful only if the scene has fog
    Sky sky;           // meaningful only if the scene has a sky
    Daylight daylight; // meaningful only if that is generated
    vec3s fog_glow;    // what the fog's colour gains towards the sun
} Surroundings;

Surroundings pose_surroundings(const Pose *pose);
