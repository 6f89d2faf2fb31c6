// Objects that are drawn as if with a pen: lines, a grid and text.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

enum { MOST_LINE_POINTS = 2000000, LONGEST_TEXT = 1000000 };

typedef enum { LINES_POLYLINE, LINES_LOOP, LINES_SEGMENTS } LineStyle;

// Checked on reading: there are points enough, and `colors` is empty or has one for each.
typedef struct {
    Node node;
    LIST(vec3s) points, colors;
    LineStyle style;
    vec3s color;
    float width;     // in pixels of a picture of 720 rows
    float thickness; // in metres, in place of `width`; may be not given
} Lines;

typedef struct {
    Node node;
    float size, spacing, width;
    int major;
    vec3s color;
    bool axes;
} Grid;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;
typedef enum { ANCHOR_TOP, ANCHOR_MIDDLE, ANCHOR_BOTTOM, ANCHOR_BASELINE } Anchor;

typedef struct {
    Node node;
    const char *text; // UTF-8
    FileName font;
    float size, line_height;
    Alignment align;
    Anchor anchor;
    vec3s color;
} Lettering;
