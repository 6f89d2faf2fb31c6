#include "workloads.h"

// Square kilometres with 99,999 shapes on each. The camera sees only the first, so the picture is
// the same however many there are.
static void write_still(Writer *writer, int squares) {
    static const char *const TYPES[] = {"box", "sphere", "cylinder"};
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 250, {{-20, 9, 50}, {-10, 0, -15}}, {{25, 11, -45}, {70, 0, -100}});
    begin(writer, "'objects': [");
    write_ground(writer, 1000);
    for (int i = 0; i < 3 * squares; i++) {
        div_t square = div(i / 3, 10);
        write_at(writer, (Spot){1000.0f * square.rem, 0.5f, 1000.0f * square.quot},
                 "'type': '%s', 'material': 'paint%d', "
                 "'scatter': {'count': 33333, 'area': [1000, 1000], 'seed': %d}",
                 TYPES[i % 3], i % 3, any_below(writer, 1000000));
    }
    end(writer, ']');
}

static void write_wide_terrain(Writer *writer, int samples) {
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 20000, {{1400, 1600, 6000}, {200, 800, 2600}},
                 {{-600, 1600, 2600}, {800, 800, -1000}});
    write_item(
        writer,
        "'objects': [{'type': 'terrain', 'size': [16000, 1500, 16000], 'material': 'ground', "
        "'heightmap': {'type': 'perlin', 'resolution': %d, 'seed': %d}}]",
        samples, any_below(writer, 1000000));
}

// One lit surface fills the screen: no frame of lit pixels can cost less.
static void write_floor(Writer *writer, int side) {
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 100, {{0, 5, 1}, {0, 0, 0}});
    write_item(writer, "'objects': [{'type': 'plane', 'size': [%d, %d], 'material': 'paint0'}]",
               side, side);
}

static const Workload WORKLOADS[] = {
    {"floor", write_floor, 40},
    {"still_100k", write_still, 1},
    {"still_1m", write_still, 10},
    {"still_10m", write_still, 100},
    {"sparks_20k", write_fireworks, 20000},
    {"sparks_2m", write_fireworks, 2000000},
    {"terrain_8193", write_wide_terrain, 8193},
    {"lights_4096", write_lights, 4096},
};

const Workloads SCALE_WORKLOADS = {WORKLOADS, COUNT_OF(WORKLOADS)};
