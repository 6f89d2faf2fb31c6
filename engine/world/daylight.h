// The sun and the moon of a generated sky, and the light that they leave on everything else.
#pragma once

#include "world/atmosphere.h"
#include "world/world.h"

typedef struct {
    vec3s sun, moon; // unit vectors towards them
    Atmosphere air;
    float night;       // 0 until sunset, and 1 once the stars are all out
    vec3s sunlight;    // the colour of the sun's disc
    vec3s overhead;    // the mean light of the sky
    vec3s horizon;     // away from the sun
    vec3s glow;        // what the horizon below the sun has besides
    vec3s cloud_light; // on the side of a cloud that faces the sun, or the moon once that is gone
    vec3s cloud_shade;
    vec3s towards_cloud_light;
} Daylight;

// Whether the scene's sky is an atmosphere.
static inline bool has_atmosphere(const Scene *scene) {
    return scene->sky && scene->sky->type == SKY_ATMOSPHERE;
}
