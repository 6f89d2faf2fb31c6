// The overdraw view. The frame is drawn as it always is, while the stencil buffer counts each time
// a pixel is written, so every pass is measured without knowing it.
#pragma once

#include "render/targets.h"

// These take the place of effects_begin_scene and effects_finish.
bool overdraw_begin(Target *target, Frame *frame);
GLuint overdraw_finish(const Target *target, Frame *frame);
