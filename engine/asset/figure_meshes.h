// The meshes of lines, grids and text.
#pragma once

#include "asset/model.h"

Mesh *lines_mesh(const Lines *lines);
// One metre across.
Mesh *grid_mesh(const Grid *grid);

// Unlit, so that it shows the mesh's own colours.
Material figure_material(void);

// For a `lines`, `grid` or `text` object.
ScaledModel figure_model(const Loader *loader, const Object *object);
