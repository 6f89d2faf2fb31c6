// Adds the light of rockets, sparks and trails to the bound target.
#pragma once

#include "render/frame.h"
#include "view/fireworks.h"
#include "view/turns.h"

typedef struct FireworksPass FireworksPass;

FireworksPass *fireworks_pass_create(const World *world);
void fireworks_pass_destroy(FireworksPass *pass);

// Picks what the view of `turns` sees, with no OpenGL call.
void fireworks_pass_prepare(FireworksPass *pass, const Display *display, const Turns *turns);

// Of the next rockets; NO_TURN when none are left.
Turn fireworks_pass_next_turn(const FireworksPass *pass);
// Draws those rockets, inside a pass that the caller has begun.
void fireworks_pass_draw_turn(FireworksPass *pass, Frame *frame);
