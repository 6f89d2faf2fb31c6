// The depth of what has been drawn, as a texture that shaders/lib/scene_depth.glsl reads. It is a
// copy, because a shader may not read the depth buffer that it is being tested against.
#pragma once

#include "render/targets.h"

// Binds the depth of `frame->target`, which is copied when first asked for. That target is left
// bound, and the state as frame_reset_state leaves it. False after reporting why.
bool scene_depth_bind(Frame *frame);
// The same, but copied now, and only within `part`.
bool scene_depth_bind_part(Frame *frame, PixelRect part);
