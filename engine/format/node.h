// What every thing read from a scene file has: a name, a place in the file, and its animation.
#pragma once

#include "base/diagnostics.h"
#include "base/geometry.h"

typedef struct Track Track;

// The first member of each struct that a field table describes. An animated member of that struct
// holds its value at time 0, and has a track here.
typedef struct {
    const char *name;    // NULL when it has none
    const Track *tracks; // NULL when nothing in it is animated
    Location where;
} Node;

// A name that stands for something else in the scene.
typedef struct {
    const char *name; // NULL when none was given
    Location where;
} Reference;

typedef struct {
    float min, max;
} Range;

// A number, vector, colour or range that has no default holds NaN until it is given.
static inline bool is_given(double value) {
    return !isnan(value);
}
