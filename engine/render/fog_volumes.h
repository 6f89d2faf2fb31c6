// What shaders/lib/fog_volumes.glsl reads.
#pragma once

#include "render/frame.h"

// Binds the volumes in the frame's view, and sets its `fog_volume_room`. `buffer` is made if it is
// 0.
void fog_volumes_upload(Frame *frame, GLuint *buffer);
void fog_volumes_append_defines(const Frame *frame, Text *defines);
