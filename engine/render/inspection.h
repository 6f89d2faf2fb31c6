// The views that show what is drawn in place of how it is lit: wireframe, normals, depth, id and
// detail. They draw the stage's surfaces with the shaders that they always have, cut short by
// shaders/surface/inspected.glsl. Sky, fog, sparks and effects take no part.
#pragma once

#include "render/stage.h"
#include "render/targets.h"
#include "world/object_ids.h"

// A zeroed one is ready to use.
typedef struct {
    Target scene, picture;
    ObjectIds ids;
    bool has_ids;
    ARRAY(vec4s) terrain_tags;
    ARRAY(float) values; // of the last depth or id view, the top row first
    double depth_scale;  // of the last depth view: metres for each step of 16 bits
} Inspection;

void inspection_free(Inspection *inspection);

// Sets the view's shortcuts and sampling as the mode needs them; for any mode.
void inspection_adjust_view(View *view, const DioramaFrame *wanted);
// After stage_prepare. Colours each thing by what the mode says of it.
void inspection_prepare(Inspection *inspection, Stage *stage, Frame *frame);
// These go with effects_begin_scene, the stage's draws and effects_finish, in place of them.
bool inspection_draw(Inspection *inspection, Stage *stage, Frame *frame);
GLuint inspection_finish(Inspection *inspection, Frame *frame);
