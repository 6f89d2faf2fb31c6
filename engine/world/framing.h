// Where a camera stands when the file does not say.
#pragma once

#include "world/world.h"

dvec3 world_middle(const World *world);

// What the framing view must take in, vertex by vertex; release it with free(). NULL where that
// would take long or something moves, and then the world's bounds do instead.
Outline *outline_measure(const World *world);

// A three-quarter view of `target` from which the whole world fits the picture.
dvec3 framing_eye(const World *world, const Camera *camera, dvec3 target, float aspect);
