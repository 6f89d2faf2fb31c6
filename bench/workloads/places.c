#include "workloads.h"

#include <math.h>

// The middle of one cell of a square grid about the origin.
static Spot grid_cell(int index, int cells_a_side, float pitch) {
    div_t cell = div(index, cells_a_side);
    float middle = (float)(cells_a_side - 1) / 2;
    return (Spot){pitch * (cell.rem - middle), 0, pitch * (cell.quot - middle)};
}

// Round tanks and sheds at every angle hide barrels and lamps.
static void write_refinery(Writer *writer, int plots_a_side) {
    static const char *const BUILDINGS[] = {"'type': 'cylinder', 'radius': 9, 'height': 16",
                                            "'type': 'sphere', 'radius': 9, 'subdivisions': 4",
                                            "'type': 'box', 'size': [17, 16, 9]"};
    write_daylight(writer, NULL);
    write_prefabs(writer);
    WRITE_CAMERA(writer, 450, {{0, 1.7f, 52}, {-25, 4, 10}}, {{0, 1.7f, -2}, {30, 4, -35}});
    begin(writer, "'objects': [");
    write_ground(writer, 28.0f * plots_a_side);
    for (int i = 0; i < plots_a_side * plots_a_side; i++) {
        Spot plot = beside(grid_cell(i, plots_a_side, 26), any_spot(writer, 3, 0));
        const char *building = BUILDINGS[any_below(writer, COUNT_OF(BUILDINGS))];
        write_at(writer, beside(plot, (Spot){.y = 7.5f}), "%s, 'material': '%s'", building,
                 any_paint(writer));
        for (int prop = 0; prop < 16; prop++) {
            plot.turn += between(writer, 5, 35);
            write_at(writer, beside(plot, (Spot){.z = 10.3f}), "'prefab': '%s'",
                     prop % 4 ? "barrel" : "lamp");
        }
    }
    end(writer, ']');
}

// The wall at the north of an 8 m room, with a doorway.
static void write_wall(Writer *writer, Spot room, float door_x) {
    const struct {
        float left, right, bottom;
    } pieces[] = {
        {-3.9f, door_x - 0.6f, 0}, {door_x + 0.6f, 3.9f, 0}, {door_x - 0.6f, door_x + 0.6f, 2.2f}};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Spot middle = {(pieces[i].left + pieces[i].right) / 2, (3 + pieces[i].bottom) / 2, -4};
        write_at(writer, beside(room, middle),
                 "'type': 'box', 'scale': [%.3f, %g, 0.2], 'material': 'plaster'",
                 pieces[i].right - pieces[i].left, 3 - pieces[i].bottom);
    }
}

static void write_room(Writer *writer, Spot room, bool on_the_walk) {
    write_at(writer, room, "'type': 'plane', 'size': [8, 8], 'material': '%s'", any_paint(writer));
    write_at(writer, beside(room, (Spot){.y = 3.1f}),
             "'type': 'box', 'size': [8, 0.2, 8], 'material': 'plaster'");
    write_at(writer, beside(room, (Spot){-4, 1.5f, -4}),
             "'type': 'box', 'size': [0.4, 3, 0.4], 'material': 'plaster'");
    write_wall(writer, room, on_the_walk ? 0 : roundf(between(writer, -3, 3)));
    write_wall(writer, beside(room, (Spot){.turn = 90}), roundf(between(writer, -3, 3)));
    for (int corner = 0; corner < 4; corner++) {
        room.turn += 90;
        Spot table = beside(beside(room, (Spot){2.2f, 0, 2.2f}), any_spot(writer, 0.5f, 0));
        write_table_for_two(writer, table);
    }
}

// A walk through one storey of furnished rooms, each with its own lamp.
static void write_rooms(Writer *writer, int rooms_a_side) {
    write_look(writer, "[0.64, 0.74, 0.85]", "'plaster': {'color': [0.88, 0.86, 0.8]}");
    write_prefabs(writer);
    WRITE_CAMERA(writer, 200, {{0, 1.6f, 11}, {-4, 1.2f, 3}}, {{0, 1.6f, -5.5f}, {4, 1.2f, -13}});
    begin(writer, "'lights': [");
    for (int i = 0; i < rooms_a_side * rooms_a_side; i++)
        write_at(writer, beside(grid_cell(i, rooms_a_side, 8), (Spot){.y = 2.3f}),
                 "'type': 'point', 'range': 7, 'color': [1, 0.95, 0.85]");
    end(writer, ']');
    begin(writer, "'objects': [");
    for (int i = 0; i < rooms_a_side * rooms_a_side; i++) {
        Spot room = grid_cell(i, rooms_a_side, 8);
        write_room(writer, room, room.x == 0);
    }
    end(writer, ']');
}

// A stock of gears and flanges, laid out in rows.
static void write_parts(Writer *writer, int parts_a_side) {
    static const char *const MODELS[] = {"coarse_gear", "fine_gear", "flange"};
    write_gear(writer, MODELS[0], 24);
    write_gear(writer, MODELS[1], 48);
    write_flange(writer, MODELS[2]);
    write_daylight(writer, NULL);
    WRITE_CAMERA(writer, 500, {{-12, 6, 50}, {-4, 0, 32}}, {{14, 8, 24}, {4, 0, 4}});
    begin(writer, "'objects': [");
    write_ground(writer, 300);
    for (int i = 0; i < parts_a_side * parts_a_side; i++) {
        Spot spot = beside(grid_cell(i, parts_a_side, 3), any_spot(writer, 0.5f, 0));
        const char *model = MODELS[any_below(writer, COUNT_OF(MODELS))];
        write_at(writer, spot, "'type': 'model', 'file': '%s.obj', 'material': '%s'", model,
                 any_paint(writer));
    }
    end(writer, ']');
}

// A flight over the hills at this height above them.
static void write_low_flight(Writer *writer, const Hills *hills, float height) {
    Shot shots[7];
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        Spot eye = on_hills(hills, (Spot){6.0f * i, height, hills->side * (0.3f - 0.02f * i)});
        shots[i] = (Shot){eye, beside(eye, (Spot){8.0f * i - 24, -25, -100})};
    }
    write_camera(writer, hills->side, shots, COUNT_OF(shots));
}

static void write_forest(Writer *writer, int trees) {
    Hills hills = {"forest", 1025, .side = 1200, .height = 140};
    raise_hills(writer, &hills);
    write_daylight(writer, NULL);
    write_prefabs(writer);
    write_item(writer, "'fog': {'density': 0.0016}");
    write_low_flight(writer, &hills, 35);
    begin(writer, "'objects': [");
    write_hills(writer, &hills);
    for (int i = 0; i < trees; i++) {
        Spot spot = on_hills(&hills, any_spot(writer, hills.side, 0));
        bool is_high = spot.y > hills.height * between(writer, 0.3f, 0.6f);
        write_at(writer, spot, "'prefab': '%s', 'scale': %.2f", is_high ? "pine" : "oak",
                 between(writer, 0.8f, 1.5f));
    }
    end(writer, ']');
    free(hills.heights);
}

// Lamps on posts, over moonlit hills.
static void write_lanterns(Writer *writer, int lamps) {
    Hills hills = {"lanterns", 1025, .side = 500, .height = 50};
    raise_hills(writer, &hills);
    write_look(writer, "[0.06, 0.08, 0.16]", NULL);
    write_prefabs(writer);
    write_item(writer, "'ambient': [0.16, 0.18, 0.26]");
    write_low_flight(writer, &hills, 22);
    Spot *posts = NEW(Spot, lamps);
    begin(writer, "'objects': [");
    write_hills(writer, &hills);
    for (int i = 0; i < lamps; i++) {
        posts[i] = on_hills(&hills, any_spot(writer, hills.side, -0.2f));
        write_at(writer, posts[i], "'prefab': 'lamp'");
    }
    end(writer, ']');
    begin(writer, "'lights': [");
    write_item(writer, "{'type': 'directional', 'direction': [0.6, -0.5, 0.4], 'intensity': 0.06}");
    for (int i = 0; i < lamps; i++)
        write_colored_lamp(writer, beside(posts[i], (Spot){.y = 3.5f}), 12);
    end(writer, ']');
    free(posts);
    free(hills.heights);
}

// Brick warehouses and stacked crates on paving: every surface has a texture.
static void write_docks(Writer *writer, int plots_a_side) {
    write_textures(writer);
    write_daylight(writer, "'bricks': {'texture': 'bricks.png', 'uv_scale': [5, 4]}, "
                           "'planks': {'texture': 'planks.png'}, "
                           "'paving': {'texture': 'paving.png', 'uv_scale': [200, 200]}");
    WRITE_CAMERA(writer, 400, {{0, 3, 48}, {-14, 1, 20}}, {{0, 5, 2}, {18, 1, -24}});
    begin(writer, "'objects': [");
    write_item(writer, "{'type': 'plane', 'size': [800, 800], 'material': 'paving'}");
    for (int i = 0; i < plots_a_side * plots_a_side; i++) {
        Spot plot = grid_cell(i, plots_a_side, 22);
        if (any_below(writer, 5) < 2) {
            write_at(writer, beside(plot, (Spot){.y = 4}),
                     "'type': 'box', 'size': [16, 8, 16], 'material': 'bricks'");
            continue;
        }
        for (int stack = 0; stack < 25; stack++)
            for (int level = any_below(writer, 4) - 1; level >= 0; level--) {
                Spot crate = any_spot(writer, 0.4f, 0.7f + 1.4f * level);
                write_at(writer, beside(beside(plot, grid_cell(stack, 5, 3)), crate),
                         "'type': 'box', 'size': [1.4, 1.4, 1.4], 'material': 'planks'");
            }
    }
    end(writer, ']');
}

// People standing close together, seen by one who pushes through them.
static void write_crowd(Writer *writer, int people_a_side) {
    write_daylight(writer, NULL);
    write_prefabs(writer);
    WRITE_CAMERA(writer, 300, {{0, 1.65f, 12}, {-4, 1.2f, 2}}, {{0, 1.65f, 3}, {5, 1.2f, -7}});
    begin(writer, "'objects': [");
    write_ground(writer, 400);
    for (int i = 0; i < people_a_side * people_a_side; i++) {
        Spot spot = beside(grid_cell(i, people_a_side, 1.3f), any_spot(writer, 0.7f, 0));
        write_person(writer, spot);
    }
    end(writer, ']');
}

static const Workload WORKLOADS[] = {
    {"refinery", write_refinery, 30},   {"rooms", write_rooms, 15},
    {"parts", write_parts, 30},         {"forest", write_forest, 12000},
    {"lanterns", write_lanterns, 1200}, {"docks", write_docks, 30},
    {"crowd", write_crowd, 80},
};

const Workloads PLACE_WORKLOADS = {WORKLOADS, COUNT_OF(WORKLOADS)};
