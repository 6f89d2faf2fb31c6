#pragma once

#include "world/world.h"

// Whether every instant looks the same, so that only input calls for a new frame. In doubt, no.
bool world_is_still(const World *world);
bool effect_is_still(const Effect *effect);
// Whether the background, the ambient light and the sky never change, but for drifting clouds.
bool surroundings_are_still(const World *world);
