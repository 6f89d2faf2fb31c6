// Objects that are drawn as if with a pen: lines, a grid and text.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

enum { MOST_LINE_POINTS = 2000000, LONGEST_TEXT = 1000000, MOST_DIGITS = 9 };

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
    double number; // may be not given
    int digits;
    float size, line_height;
    Alignment align;
    Anchor anchor;
    vec3s color;
} Lettering;

// The "{}" in its text that its number takes the place of; NULL if it shows no number.
const char *lettering_placeholder(const Lettering *lettering);

// What a piece of a text does as its number changes. Every digit that can appear in each place is a
// piece, so nothing is set in type while the scene runs.
typedef struct {
    float shift;  // along X, in ems, for each character that the number has
    float width;  // of a digit
    int8_t place; // from the right, from 0
    char shows;   // a digit or '-'; 0 for a piece that is always there
} Numeral;

// Whether the piece shows at that time, and how far along X it then is.
bool numeral_at(const Numeral *numeral, const Lettering *lettering, double time, float *x);
