// The sky as a source of light for `pbr` materials: its irradiance, and its reflection at each
// roughness. Both are worked out on the GPU from sky_color(), so they suit any kind of sky.
#pragma once

#include "render/frame.h"

bool sky_light_is_needed(const World *world);

// Binds what shaders/lib/sky_light.glsl reads, after remaking it if `sky_version` has changed.
// Call it between passes, once the sky is uploaded.
void sky_light_update(Frame *frame, uint64_t sky_version);
