// Adds the light of rockets, sparks and trails to the bound target.
#pragma once

#include "render/frame.h"
#include "view/draw_list.h"
#include "view/fireworks.h"

typedef struct FireworksPass FireworksPass;

FireworksPass *fireworks_pass_create(const World *world);
void fireworks_pass_destroy(FireworksPass *pass);

// Picks what `view` sees, with no OpenGL call.
void fireworks_pass_prepare(FireworksPass *pass, const Display *display, const View *view,
                            const DrawList *list);

// Rockets take turns with the list's transparent instances, from far to near. This is how many
// instances must be drawn before the next rockets; SIZE_MAX when none are left.
size_t fireworks_pass_next_turn(const FireworksPass *pass);
// Draws those rockets, inside a pass that the caller has begun.
void fireworks_pass_draw_turn(FireworksPass *pass, Frame *frame);
