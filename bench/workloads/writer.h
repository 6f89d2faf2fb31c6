// Writes a scene file piece by piece. In every format here, ' stands for ".
#pragma once

#include "base/random.h"

#include <stdbool.h>
#include <stdio.h>

#define FORMAT(index) __attribute__((format(printf, index, (index) + 1)))

#define SUN "{'type': 'directional', 'direction': [-0.55, -0.75, -0.35]}"

typedef struct {
    const char *folder;
    FILE *file;
    Random random;
    bool needs_comma;
} Writer;

typedef struct {
    float x, y, z;
    float turn; // degrees about Y
} Spot;

// A camera glides through these, evenly, in six seconds.
typedef struct {
    Spot eye, target;
} Shot;

// Each of these two ends the program if the file cannot be written.
FILE *create_file(const Writer *writer, const char *name, const char *extension);
void close_file(FILE *file);

// One member of the current object, or one item of the current list.
FORMAT(2) void write_item(Writer *writer, const char *format, ...);
// An object or a light at that spot, with these further keys.
FORMAT(3) void write_at(Writer *writer, Spot spot, const char *format, ...);
// As in begin(writer, "'objects': ["), some items, end(writer, ']').
FORMAT(2) void begin(Writer *writer, const char *format, ...);
void end(Writer *writer, char bracket);

// "ground", those that any_paint() names, and `more`.
void write_materials(Writer *writer, const char *more);
// Those and a background, with no anti-aliasing.
void write_look(Writer *writer, const char *background, const char *more_materials);
void write_daylight(Writer *writer, const char *more_materials);
void write_camera(Writer *writer, float far, const Shot *shots, size_t count);
void write_ground(Writer *writer, float side);
void write_colored_lamp(Writer *writer, Spot spot, float range);

float between(Writer *writer, float low, float high);
int any_below(Writer *writer, int count);
const char *any_paint(Writer *writer);
// Somewhere in a square about the origin, turned any way.
Spot any_spot(Writer *writer, float side, float y);
// The spot that is `offset` in the frame of `origin`.
Spot beside(Spot origin, Spot offset);
