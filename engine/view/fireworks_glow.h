// The light that bursts cast on the scene.
#pragma once

#include "view/fireworks.h"

enum { GLOW_LIGHTS = 3 };

// GLOW_LIGHTS, or none if no show in the world glows.
size_t glow_light_count(const World *world);

// The light that one burst gives now; black before it has burst.
vec3s burst_radiance(const Rocket *rocket);

// Stands in for any number of bursts with a few point lights, which change smoothly in time.
// Returns how many there are.
size_t glow_lights(const Display *display, dvec3 eye, PosedLight lights[GLOW_LIGHTS]);
