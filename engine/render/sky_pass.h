// The sky: behind everything, and in surfaces that mirror it.
#pragma once

#include "render/frame.h"
#include "view/occlusion.h"

typedef struct SkyPass SkyPass;

SkyPass *sky_pass_create(void);
void sky_pass_destroy(SkyPass *sky);

// The defines that shaders/lib/sky.glsl goes by.
void sky_append_defines(const Frame *frame, Text *defines);
// Binds what that file reads. Call it before any surface is drawn.
void sky_pass_upload(SkyPass *sky, Frame *frame);
// Changes whenever what sky_color() gives does.
uint64_t sky_pass_version(const SkyPass *sky);
// Call it after the opaque things, so that only the pixels that they leave are shaded.
void sky_pass_draw(SkyPass *sky, Frame *frame, const Occlusion *occlusion);
// In its place, over a transparent background: only the fog volumes that would hide it.
void sky_pass_draw_fog_volumes(Frame *frame);
