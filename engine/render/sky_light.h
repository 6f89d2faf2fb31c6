// The sky as a source of light for `pbr` materials: its irradiance, and its reflection at each
// roughness. Both are worked out on the GPU from sky_color(), so they suit any kind of sky.
#pragma once

#include "render/frame.h"

enum { SKY_LIGHT_TERMS = 9 }; // also in shaders/lib/sky_light.glsl

typedef struct {
    bool is_needed;
    bool has_weights; // read back, which is done once, for a sky that never changes
    vec4s weights[SKY_LIGHT_TERMS];
} SkyLight;

SkyLight sky_light_create(const World *world);

// Binds what shaders/lib/sky_light.glsl reads, after remaking it if `sky_version` has changed.
// Call it between passes, once the sky is uploaded.
void sky_light_update(SkyLight *sky_light, Frame *frame, uint64_t sky_version);
// For a shader that is lit by it.
void sky_light_append_defines(const Frame *frame, Text *defines);
