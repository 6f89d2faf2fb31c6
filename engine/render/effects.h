// From the target that the scene is drawn into, through the effects, to the finished picture.
#pragma once

#include "render/stage.h"

typedef struct Effects Effects;

Effects *effects_create(void);
void effects_destroy(Effects *effects);

// Binds a target that suits the frame, cleared to the background, and sets the viewport. False
// after reporting why.
// `adds_light` says that the scene blends additively, which 8 bits would turn into bands.
// `stand_in`, if not NULL, takes the place of the scene's own colour effects.
bool effects_begin_scene(Effects *effects, Frame *frame, bool adds_light, const Effect *stand_in);
// Ambient occlusion comes before anything blends, so that glass and sparks are spared.
void effects_shade_opaque(Effects *effects, Frame *frame);
// Returns a framebuffer whose colour holds the picture as sRGB-encoded bytes; 0 after an error.
GLuint effects_finish(Effects *effects, Frame *frame, const Stage *stage, bool tries_stand_ins);
