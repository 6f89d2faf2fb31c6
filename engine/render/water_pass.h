// The waters of one view: their mirrors, their surfaces, and the order of what blends around them.
#pragma once

#include "render/stage.h"

typedef struct WaterPass WaterPass;

// For the view that `stage` draws. NULL if the world has no water; the rest then do nothing.
WaterPass *water_pass_create(Stage *stage);
void water_pass_destroy(WaterPass *pass);

// Follows stage_prepare.
void water_pass_prepare(WaterPass *pass, Frame *frame);
// Comes before stage_bind. False after reporting why.
bool water_pass_draw_mirrors(WaterPass *pass, Frame *frame);
// Draws the water and all else of `stage` that blends. This one draws that even if `pass` is NULL.
void water_pass_draw_blended(WaterPass *pass, Stage *stage, Frame *frame);
