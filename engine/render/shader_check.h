#pragma once

#include "gpu/gpu.h"
#include "scene/scene.h"

// Compiles each of the user's shaders, so that a mistake shows at once and not when the thing that
// uses it comes into view. False after reporting why.
bool shaders_check(Gpu *gpu, const Scene *scene, Diagnostics *diagnostics);
