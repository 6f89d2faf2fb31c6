// Sunlight scattered by the Earth's air, as an eye on the ground that has adapted to it sees it.
#pragma once

#include "base/geometry.h"

typedef struct {
    float sun_height; // the sine of its elevation
    float haze;       // 1 on a clear day
} Atmosphere;

// The share of sunlight that gets down to this many kilometres, against that of a sun overhead.
vec3s atmosphere_sunlight(Atmosphere air, float altitude);

// The sky's light, mostly below 1, without the sun's disc. `height` is the sine of the elevation,
// from 0 to 1, and `towards_sun` the cosine of the compass angle from the sun.
vec3s atmosphere_light(Atmosphere air, float height, float towards_sun);
