// Levels of detail for any triangles. A level's shape is chosen by meshoptimizer or, once it is
// small, by collapse.c; dress.c gives its corners normals, texture coordinates and colours; and
// fit.c moves it closer to the original and measures how far it still strays.
#pragma once

#include "asset/mesh.h"
#include "base/workers.h"

// Gives an empty mesh `draft`, which is mended, as level 0, and coarser levels made from it.
void mesh_add_levels(Mesh *mesh, const Draft *draft, Workers *workers);
