// A figure is a mesh whose triangles only say where to look: a shader of its own works out how much
// of each pixel is inked. So it is smooth at any size, and is culled, sorted and shaded like any
// other transparent mesh.
#pragma once

#include "scene/material.h"

enum { FIGURE_ROWS = 720 }; // of the picture that widths are given for

typedef enum { FIGURE_NONE, FIGURE_LINES, FIGURE_GRID, FIGURE_GLYPHS } FigureKind;

typedef struct {
    FigureKind kind;
    float width;     // lines, grid: in pixels of a picture of 720 rows
    float thickness; // lines: in the mesh's units; 0 where `width` holds
    float cells;     // grid: how many across
    vec2s middle;    // grid: in cells from where its axes cross
    int major;       // grid
    int axes;        // grid: whether it has them
    const Texture *glyphs;
} Figure;
