// Aids to looking at a scene, drawn into it with the shaders of `lines` and `grid`: a grid on the
// ground, the bounds of what is drawn, and the frustum that culling was frozen at.
#pragma once

#include "render/stage.h"

// Brings the near plane in, which was fitted to the scene's own things.
void guides_adjust_view(View *view, const DioramaFrame *wanted);
// After all else of the stage.
void guides_draw(const Stage *stage, const Frame *frame, const DioramaFrame *wanted);
