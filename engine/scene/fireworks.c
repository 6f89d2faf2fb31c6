#include "scene/tables.h"

enum { LONGEST_CYCLE = 64 };

#define PALETTE                                                                                    \
    "[\"#ff4d4d\", \"#ffc247\", \"#4dc3ff\", \"#6dff7a\", \"#ff6ad5\", \"#fff1d6\", \"#a884ff\"]"

// clang-format off
static const Word shapes[] = {
    [BURST_PEONY] = {"peony", .doc = "A sphere."},
    [BURST_RING] = {"ring", .doc = "A tilted circle."},
    [BURST_WILLOW] = {"willow", .doc = "Long trails that droop."},
    [BURST_PALM] = {"palm", .doc = "A few thick, arching fronds."},
    [BURST_CROSSETTE] = {"crossette", .doc = "Stars that each split into a cross."},
    [BURST_CRACKLE] = {"crackle", .doc = "Stars that each pop into glitter."},
    [BURST_HEART] = {"heart", .doc = "An upright heart that faces along Z."},
    {0},
};

static const Field fields[] = {
    KEY(Fireworks, start, precise, "0", "When the first rocket leaves; may be negative."),
    KEY(Fireworks, rate, precise, "1", "Rockets a second.", ABOVE(0, 1000000)),
    KEY(Fireworks, count, whole, NULL, "Rockets in all; by default there is no end.", NOT_NEGATIVE),
    KEY(Fireworks, spread, vector2, "[0, 0]", "The extent, in X and Z, that rockets leave from.", NOT_NEGATIVE),
    KEY(Fireworks, rise, number, "1.5", "Seconds that a rocket climbs.", WITHIN(0, 3600)),
    KEY(Fireworks, height, range, "25", "How far above the object it bursts.", NOT_NEGATIVE),
    KEY(Fireworks, radius, range, "8", "The size of a burst.", NOT_NEGATIVE),
    KEY(Fireworks, life, range, "2.5", "Seconds that sparks last.", ABOVE(0, 3600)),
    KEY(Fireworks, sparks, integer, "400", "Sparks in a burst.", WITHIN(1, MOST_PARTICLES)),
    KEY(Fireworks, spark_size, number, "0.2", "A spark's diameter.", POSITIVE),
    KEY(Fireworks, gravity, number, "3", "How hard sparks are pulled down, in m/s²."),
    KEY(Fireworks, trail, number, "0.4", "Seconds of trail behind a spark; 0 for none.", WITHIN(0, 60)),
    KEY(Fireworks, glow, number, "1", "How much a burst lights the scene; 0 for none.", NOT_NEGATIVE),
    KEY(Fireworks, smoke, number, NULL, "How thick the smoke is that bursts leave; 0 for none. By default 1, or 0 where `glow` is 0.", WITHIN(0, 10)),
    KEY(Fireworks, shapes, word, "[\"peony\"]", "Rockets take these shapes in turn.", WORDS(shapes), LIST_OF(LONGEST_CYCLE)),
    KEY(Fireworks, colors, color, PALETTE, "Rockets take these colours in turn.", LIST_OF(LONGEST_CYCLE)),
    SEED_KEY(Fireworks),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Fireworks *fireworks = thing;
    const char *empty = !fireworks->shapes.count   ? "shapes"
                        : !fireworks->colors.count ? "colors"
                                                   : NULL;
    return !empty || report_error(reader->diagnostics, member_place(json, empty),
                                  "\"%s\" needs at least one item", empty);
}

const Table fireworks_table = {
    .name = "fireworks", .size = sizeof(Fireworks), .fields = fields, .finish = finish};
