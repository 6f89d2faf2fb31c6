// A sky from pictures in any layout, as the six faces of a cube.
#pragma once

#include "asset/assets.h"
#include "scene/sky.h"

typedef struct Skybox Skybox;

// For a SKY_IMAGE. NULL after reporting why.
const Skybox *skybox_load(const Loader *loader, const Sky *sky);

// The mean colour around the horizon, with the sky's intensity. `skybox` is NULL for a gradient.
vec3s sky_horizon_color(const Sky *sky, const Skybox *skybox);
