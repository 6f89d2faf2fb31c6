// The picture that one level of water mirrors.
#pragma once

#include "render/stage.h"
#include "render/targets.h"
#include "view/water.h"

// A zeroed one is ready to use.
typedef struct {
    Stage stage;
    View view;
    PixelRect part; // of its picture that is drawn
    Target scene, resolved, streaked;
    const Target *picture;
} Mirror;

void mirror_free(Mirror *mirror);

// `viewer` and `frame` are those of the view that looks at the water.
void mirror_prepare(Mirror *mirror, const Stage *viewer, const Frame *frame,
                    const WaterLevel *level);
// Binds a stage and targets of its own. False after reporting why.
bool mirror_draw(Mirror *mirror, const Frame *frame, const WaterLevel *level);
// For a program that includes shaders/water/mirror.glsl.
void mirror_bind(const Mirror *mirror, GLuint program);
