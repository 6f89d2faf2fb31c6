// What the user has done to the cameras. With the scene and the time, it decides a frame.
#pragma once

#include "world/world.h"

typedef struct Controls Controls;

// One step of input, in units that no device is tied to.
typedef struct {
    float seconds;
    vec3s move;  // right, up and forward, each -1..1 at ordinary speed
    vec2s turn;  // a drag right and up, in heights of the view
    vec2s pan;   // likewise
    float zoom;  // wheel notches inwards
    vec2s steer; // right and forward, each -1..1, for the chased object
} Motion;

Controls *controls_create(const World *world);
void controls_destroy(Controls *controls);

// Takes over the choice of camera and the user's movement from the controls of an earlier world.
void controls_inherit(Controls *controls, const Controls *earlier);

// Overrides the scene's choice of camera; NO_INDEX gives it back.
void controls_use_camera(Controls *controls, uint32_t camera);
// Leaves the scene's cameras, and flies on from the view at `time`.
void controls_fly_freely(Controls *controls, double time, float aspect);
void controls_move(Controls *controls, const Motion *motion, double time, float aspect);
// Whether the user has flown, moved or steered anything.
bool controls_are_touched(const Controls *controls);
// Forgets all movement and steering, but not the choice of camera.
void controls_restart(Controls *controls);

// The index in `world->cameras` of the camera in use; NO_INDEX when flying freely.
uint32_t controls_camera(const Controls *controls, double time);
// The camera's own name, else its type's.
const char *camera_name(const World *world, uint32_t camera);
// By name, or by number from 1. NO_INDEX after reporting why.
uint32_t camera_find(const World *world, Reference camera, Diagnostics *diagnostics);
