// What full-screen passes have in common.
#pragma once

#include "gpu/program.h"
#include "render/targets.h"

// Puts in use a program of "fullscreen.vert" and that fragment shader; 0 after reporting why.
GLuint screen_pass_program(Frame *frame, const char *fragment, const char *defines);
// Draws the program in use over the whole of `target`, which is first given that shape. `source`,
// if not NULL, is bound for it to read. False after reporting why.
bool screen_pass_draw(Frame *frame, Target *target, TargetShape shape, const char *label,
                      const Target *source);

// Half floats, smoothly filtered, with a texel for each square of `factor` pixels a side.
TargetShape shape_reduced(TargetShape shape, int factor);
// The factor that leaves about so many rows.
int reduction_to_rows(TargetShape shape, int rows);
// The part of such a texture that lies over the picture.
vec2s reduced_extent(TargetShape shape, int factor);
