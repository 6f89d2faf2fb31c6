// Choosing which instances to draw into the occlusion buffer.
#pragma once

#include "view/drawables.h"

// Adds the solid instances that fill most of the view.
void occluders_add_instances(Occlusion *occlusion, Drawables *drawables, Pose *pose,
                             const View *view);
