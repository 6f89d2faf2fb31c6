#pragma once

#include "base/array.h"
#include "scene/light.h"

enum { MOST_CAMERAS = 65536 };

// What `look_at` names: an object, "$camera", or a point when there is no name.
typedef struct {
    Node node;
    Reference target;
    dvec3 point;
} LookAt;

typedef enum { CAMERA_TARGET, CAMERA_FIRST_PERSON, CAMERA_ARCBALL, CAMERA_CHASE } CameraType;

typedef struct {
    Node node;
    CameraType type;
    Schedule schedule;
    dvec3 position; // may be not given: then the camera frames everything
    dvec3 target;   // may be not given: then the origin, or the middle of what is framed
    const LookAt *look_at;
    Reference on;
    float fov;          // vertical, in degrees
    float near, far;    // may be not given
    float orthographic; // the view's height; may be not given
    float speed;        // metres a second under the movement keys; may be not given
    float spin;         // arcball: degrees a second
    Reference follow;   // chase
    vec3s offset;       // chase
    float lag;          // chase
    LIST(struct Object) children;
    LIST(Light) lights;
} Camera;
