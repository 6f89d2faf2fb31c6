#pragma once

#include "json.hpp"
#include "mesh.hpp"

// A box, plane, sphere, cylinder, cone or capsule. Only the first two have texture coordinates.
Levels shape_levels(Json shape);
