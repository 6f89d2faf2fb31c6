// The shaders and state that draw lines, grids and text; see asset/figure.h.
#pragma once

#include "render/surfaces.h"
#include "render/textures.h"

// Gives the geometry its figure's shaders, and the material what they require.
void figure_adapt(Geometry *geometry, Material *material);
// Once its program is in use.
void figure_bind(const Figure *figure, Frame *frame, GLuint program);

// Lines and letters blend at their edges, yet must hide what is behind them. So they are drawn
// twice: first, between these calls, only the depth of their solid cores. False if there is no
// need.
bool figure_begin_cores(const Look *look, const Frame *frame, GLuint program);
void figure_end_cores(GLuint program);
