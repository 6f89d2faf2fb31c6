// The fog volumes that a view shows.
#pragma once

#include "view/view.h"

enum { MOST_FOG_VOLUMES = 16 }; // in one view
enum { FEW_FOG_VOLUMES = 4 };

// Laid out as FogVolume in shaders/lib/fog_volumes.glsl. A zeroed one is clear air.
typedef struct {
    vec4s to_unit[3]; // rows that take a position from the eye to where it spans -1 to 1
    vec3s color;
    float density;
    float hardness; // one over its softness
    float is_sphere;
    float padding[2];
} SeenFogVolume;

// Fills in up to MOST_FOG_VOLUMES, those that hide the most, and returns how many. In a world with
// at most FEW_FOG_VOLUMES, each always has its own place, which is left alone while it is unseen.
size_t fog_volumes_in_view(Pose *pose, const View *view, vec3s default_color, SeenFogVolume *seen);
