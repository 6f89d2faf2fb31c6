// Adds the light of rockets, sparks and trails to the bound target.
#pragma once

#include "render/frame.h"
#include "view/fireworks.h"

typedef struct FireworksPass FireworksPass;

FireworksPass *fireworks_pass_create(const World *world);
void fireworks_pass_destroy(FireworksPass *pass);

// Picks what `view` sees, with no OpenGL call.
void fireworks_pass_prepare(FireworksPass *pass, const Display *display, const View *view);
void fireworks_pass_draw(FireworksPass *pass, Frame *frame);
