// The lights of a frame, in the form that shaders/lib/lights.glsl reads.
#pragma once

#include "render/frame.h"

typedef struct Lighting Lighting;

Lighting *lighting_create(const World *world);
void lighting_destroy(Lighting *lighting);

// Makes no OpenGL call.
void lighting_prepare(Lighting *lighting, Frame *frame);
void lighting_upload(Lighting *lighting, Frame *frame);
void lighting_append_defines(const Lighting *lighting, Text *defines);
