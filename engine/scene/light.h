#pragma once

#include "format/node.h"
#include "scene/schedule.h"

enum { MOST_LIGHTS = 65536, MOST_SHADOWED_SUNS = 4, MOST_SHADOWED_LAMPS = 16 };

typedef enum { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightType;

typedef struct {
    Node node;
    LightType type;
    Schedule schedule;
    vec3s color;
    bool has_own_color; // the file gives it, so a sunset does not redden it
    float intensity;
    vec3s direction; // the way the light travels; of any length
    dvec3 position;
    Reference on;
    float range;
    float angle; // degrees from the axis
    float softness;
    bool shadows;
    float shadow_softness; // its radius: in degrees for a directional light, else in metres
} Light;

// Whether its shadows' edges are ever wider than the default.
bool light_has_soft_shadows(const Light *light);
