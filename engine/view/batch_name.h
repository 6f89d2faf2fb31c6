// What a debugger calls a batch's draw.
#pragma once

#include "view/draw_list.h"

typedef struct {
    char text[256];
} BatchName;

// "table (box, walnut)": its first instance's object, mesh and material, as far as they have names.
// It ends " and others" if the rest are not all the same.
BatchName batch_name(const Batch *batch, const World *world);
