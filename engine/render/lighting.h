// The lights of a frame, in the form that shaders/lib/lights.glsl reads.
#pragma once

#include "render/frame.h"

// Beyond this many, a pixel looks up the shadows of only the lamps that reach it.
enum { MOST_UNROLLED_SHADOWED_LAMPS = 2 };

typedef struct Lighting Lighting;

// Leaves room for `extra_count` point lights besides the world's.
Lighting *lighting_create(const World *world, size_t extra_count);
void lighting_destroy(Lighting *lighting);

// Makes no OpenGL call. It borrows `shadow_defines`, which say where the view's shadows are, for
// lighting_append_defines to pass on. `extra` are this frame's further point lights, no more than
// there is room for; only their position, radiance and range are read.
void lighting_prepare(Lighting *lighting, Frame *frame, const char *shadow_defines,
                      const PosedLight *extra, size_t count);
void lighting_upload(Lighting *lighting);
// These depend on which lights exist, never on which are on or in view. NULL stands for none.
void lighting_append_defines(const Lighting *lighting, Text *defines);
