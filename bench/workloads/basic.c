#include "workloads.h"

#include <math.h>

// From Debian's assimp-testmodels: an animal of 3,732 triangles.
#define ANIMAL "/usr/share/assimp/models/OBJ/WusonOBJ.obj"

// A terrace in misty hills, in sepia.
static void write_furniture(Writer *writer, int tables) {
    Hills hills = {"furniture", 513, .side = 220, .height = 40, .clearing = 14};
    raise_hills(writer, &hills);
    write_daylight(writer, NULL);
    write_prefabs(writer);
    write_item(writer, "'fog': {'density': 0.011}, 'effects': ['sepia']");
    Shot orbit[7];
    for (size_t i = 0; i < COUNT_OF(orbit); i++)
        orbit[i] = (Shot){beside((Spot){.turn = 25.0f * i}, (Spot){0, 2.4f, 11}), {.y = 0.8f}};
    write_camera(writer, 500, orbit, COUNT_OF(orbit));
    begin(writer, "'objects': [");
    write_hills(writer, &hills);
    for (int i = 0; i < tables; i++) {
        Spot table = any_spot(writer, 1.2f, 0);
        table.x += (float)(i % 4) * 4 - 6, table.z += floorf((float)i / 4) * 4 - 6;
        write_table_for_two(writer, table);
        write_at(writer, beside(table, (Spot){.x = 1.3f}), "'prefab': 'lamp'");
    }
    end(writer, ']');
    free(hills.heights);
}

static void write_field(Writer *writer, int shapes) {
    static const char *const TYPES[] = {"box", "sphere", "cylinder"};
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 250, {{-20, 9, 50}, {-10, 0, -15}}, {{25, 11, -45}, {70, 0, -100}});
    begin(writer, "'objects': [");
    write_ground(writer, 1000);
    for (int i = 0; i < shapes; i++) {
        Spot spot = any_spot(writer, 1000, 0.5f);
        write_at(writer, spot, "'type': '%s', 'material': '%s'", TYPES[i % 3], any_paint(writer));
    }
    end(writer, ']');
}

// Square blocks with lamps and chairs on their pavements, seen from the street.
static void write_city(Writer *writer, int blocks_a_side) {
    write_daylight(writer, NULL);
    write_prefabs(writer);
    WRITE_CAMERA(writer, 600, {{1, 1.7f, 45}, {-18, 4, 0}}, {{-1, 1.7f, -18}, {22, 4, -60}});
    begin(writer, "'objects': [");
    write_ground(writer, 32.0f * blocks_a_side);
    for (int row = 0; row < blocks_a_side; row++)
        for (int column = 0; column < blocks_a_side; column++) {
            float height = between(writer, 10, 55), middle = (float)(blocks_a_side - 1) / 2;
            Spot block = {30 * (column - middle), 0, 30 * (row - middle)};
            write_at(writer, beside(block, (Spot){.y = height / 2}),
                     "'type': 'box', 'scale': [21, %.2f, 21], 'material': '%s'", height,
                     any_paint(writer));
            for (int prop = 0; prop < 8; prop++) {
                block.turn = 90.0f * (float)(prop % 4);
                write_at(writer, beside(block, (Spot){between(writer, -10, 10), 0, 12}),
                         "'prefab': '%s'", prop < 4 ? "lamp" : "chair");
            }
        }
    end(writer, ']');
}

static void write_terrain(Writer *writer, int samples) {
    Hills hills = {"terrain", samples, .side = 4000, .height = 480};
    raise_hills(writer, &hills);
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 5000, {{350, 490, 1550}, {50, 260, 650}},
                 {{-150, 490, 650}, {200, 260, -250}});
    begin(writer, "'objects': [");
    write_hills(writer, &hills);
    end(writer, ']');
    free(hills.heights);
}

// Coloured lamps over a tiled floor with boxes. More lamps make the floor larger, not brighter.
void write_lights(Writer *writer, int lamps) {
    int tiles = (int)lround(sqrt(lamps / 2.56));
    float side = 10.0f * tiles;
    write_look(writer, "[0.05, 0.06, 0.1]", NULL);
    WRITE_CAMERA(writer, 1000, {{12, 15, 46}, {0, 0, 16}}, {{-14, 17, 28}, {0, 0, -2}});
    begin(writer, "'lights': [");
    for (int i = 0; i < lamps; i++)
        write_colored_lamp(writer, any_spot(writer, side, between(writer, 1.2f, 2.8f)), 6);
    end(writer, ']');
    begin(writer, "'objects': [");
    for (int row = 0; row < tiles; row++)
        for (int column = 0; column < tiles; column++)
            write_at(writer, (Spot){10 * column + 5 - side / 2, 0, 10 * row + 5 - side / 2},
                     "'type': 'plane', 'size': [10, 10], 'material': 'ground'");
    for (int i = 0; i < 4 * lamps; i++) {
        Spot spot = any_spot(writer, side, 0.5f);
        write_at(writer, spot, "'type': 'box', 'material': '%s'", any_paint(writer));
    }
    end(writer, ']');
}

static void write_herd(Writer *writer, int animals) {
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 1000, {{10, 6, 95}, {5, 0, 52}}, {{-15, 7, 42}, {0, 0, 0}});
    begin(writer, "'objects': [");
    write_ground(writer, 500);
    for (int i = 0; i < animals; i++) {
        Spot spot = any_spot(writer, 240, 0);
        write_at(writer, spot, "'type': 'model', 'file': '" ANIMAL "', 'material': '%s'",
                 any_paint(writer));
    }
    end(writer, ']');
}

// A cloud of tumbling boxes.
static void write_swarm(Writer *writer, int boxes) {
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 1000, {{-5, 5, 65}, {0, 0, 0}}, {{15, -10, 18}, {-5, 0, -50}});
    begin(writer, "'objects': [");
    for (int i = 0; i < boxes; i++) {
        Spot spot = any_spot(writer, 200, between(writer, -100, 100));
        Spot spin = any_spot(writer, 200, between(writer, -100, 100));
        spot.turn = 0;
        write_at(writer, spot, "'type': 'box', 'spin': [%.1f, %.1f, %.1f], 'material': '%s'",
                 spin.x, spin.y, spin.z, any_paint(writer));
    }
    end(writer, ']');
}

// A hundred bursts are in the air at any time.
void write_fireworks(Writer *writer, int sparks) {
    write_look(writer, "[0, 0, 0]", NULL);
    WRITE_CAMERA(writer, 1000, {{-8, 28, 112}, {0, 36, 0}}, {{6, 32, 98}, {0, 36, 0}});
    write_item(
        writer,
        "'objects': [{'type': 'fireworks', 'seed': %d, 'start': -8, 'rate': 50, 'life': 2, "
        "'sparks': %d, 'spark_size': 0.4, 'height': [20, 70], 'radius': 12, 'spread': [130, 40], "
        "'trail': 0, 'glow': 0}]",
        any_below(writer, 1000000), sparks / 100);
}

static const Workload WORKLOADS[] = {
    {"furniture", write_furniture, 16}, {"field", write_field, 100000},
    {"city", write_city, 40},           {"terrain", write_terrain, 2049},
    {"lights", write_lights, 256},      {"herd", write_herd, 2000},
    {"swarm", write_swarm, 50000},      {"fireworks", write_fireworks, 200000},
};

const Workloads BASIC_WORKLOADS = {WORKLOADS, COUNT_OF(WORKLOADS)};
