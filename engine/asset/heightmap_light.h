// Sun shadow and ambient occlusion for each sample of a heightmap, from sweeps along parallel lines
// (Timonen and Westerholm, "Scalable Height Field Self-Shadowing", 2010).
#pragma once

#include "asset/heightmap.h"

// Shares of the sun and of the sky that are in sight, out of 255.
typedef struct {
    uint8_t sun, sky;
} BakedLight;

// Along the map's own axes. Equal requests give equal light.
typedef struct {
    vec3s size;        // metres
    vec3s towards_sun; // of unit length; zero for no sun
    float sun_radius;  // radians
} BakeRequest;

// One for each sample, the northern row first; from malloc.
BakedLight *heightmap_bake(const Heightmap *map, const BakeRequest *request, Workers *workers);
