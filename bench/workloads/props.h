// What the workloads are made of: prefabs, and the files that they name.
#pragma once

#include "writer.h"

// The prefabs "table", "chair", "lamp", "barrel", "pine", "oak" and "person0" to "person7".
void write_prefabs(Writer *writer);

enum { HOUSE_KINDS = 4, STALL_KINDS = 4 };
// Those, and "houseN", "stallN", "roundabout" and "streetlight". They need the materials "wall0",
// "wall1", "roof", "timber", "pane" and "bulb".
void write_town_prefabs(Writer *writer);

void write_table_for_two(Writer *writer, Spot table);
void write_person(Writer *writer, Spot spot);

// Hard-edged machine parts, each about 2 m across and lying on Y = 0, as NAME.obj.
void write_gear(const Writer *writer, const char *name, int teeth);
void write_flange(const Writer *writer, const char *name);

// bricks.png, planks.png and paving.png.
void write_textures(Writer *writer);

typedef struct {
    const char *name;
    int samples; // a side
    float side, height;
    float clearing; // the radius of a level place in the middle, at Y = 0
    uint16_t *heights;
} Hills;

// Fills in `heights`, which the caller frees, and writes them to NAME.r16.
void raise_hills(Writer *writer, Hills *hills);
void write_hills(Writer *writer, const Hills *hills);
// The spot with its Y measured from the ground.
Spot on_hills(const Hills *hills, Spot spot);
