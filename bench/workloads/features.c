#include "workloads.h"

#define SHADOW_CASTING_SUN                                                                         \
    "{'type': 'directional', 'direction': [0.72, -0.62, -0.1], 'color': [1, 0.96, 0.88], "         \
    "'shadows': true}"

// Houses shoulder to shoulder along X, with their fronts towards +Z.
static void write_terrace(Writer *writer, Spot middle, int houses) {
    for (int i = 0; i < houses; i++) {
        Spot house = {7.2f * ((float)i - (float)(houses - 1) / 2), 0, between(writer, -0.8f, 0)};
        write_at(writer, beside(middle, house), "'prefab': 'house%d'",
                 any_below(writer, HOUSE_KINDS));
    }
}

// A street of stalls between houses: textures nearly everywhere, and four samples a pixel.
static void write_market(Writer *writer, int stalls) {
    write_textures(writer);
    write_item(writer, "'background': [0.64, 0.76, 0.9], 'ambient': [0.56, 0.58, 0.64]");
    write_item(writer, "'quality': {'antialias': 'msaa', 'anisotropy': 1}");
    write_item(writer, "'lights': [" SUN "]");
    write_materials(writer, "'wall0': {'texture': 'bricks.png', 'uv_scale': [4, 5]}, "
                            "'wall1': {'texture': 'paving.png', 'uv_scale': [3, 5], "
                            "'color': [1, 0.92, 0.76]}, "
                            "'roof': {'texture': 'bricks.png', 'uv_scale': [2, 2], "
                            "'color': [0.7, 0.66, 0.7]}, "
                            "'timber': {'texture': 'planks.png'}, "
                            "'pane': {'color': [0.2, 0.28, 0.36], 'specular': [0.6, 0.6, 0.6]}, "
                            "'bulb': {'color': [0.95, 0.93, 0.85]}, "
                            "'paving': {'texture': 'paving.png', 'uv_scale': [100, 100]}");
    write_town_prefabs(writer);
    WRITE_CAMERA(writer, 300, {{1, 2, 36}, {-5, 2, 16}}, {{-1, 2.8f, 12}, {6, 1.8f, -8}});
    begin(writer, "'objects': [");
    write_item(writer, "{'type': 'plane', 'size': [200, 200], 'material': 'paving'}");
    write_terrace(writer, (Spot){-13, 0, 0, 90}, 12);
    write_terrace(writer, (Spot){13, 0, 0, -90}, 12);
    write_terrace(writer, (Spot){0, 0, -50}, 7);
    for (int i = 0; i < stalls; i++) {
        float side = i % 2 ? 1 : -1;
        Spot stall = {5.5f * side, 0, 80 * ((float)i / (float)stalls - 0.5f), -90 * side};
        stall.turn += between(writer, -8, 8);
        write_at(writer, stall, "'prefab': 'stall%d'", any_below(writer, STALL_KINDS));
        for (int level = any_below(writer, 3); level >= 0; level--) {
            Spot crate = any_spot(writer, 0.2f, 0.35f + 0.7f * (float)level);
            write_at(writer, beside(beside(stall, (Spot){.x = 2.1f}), crate),
                     "'type': 'box', 'size': [0.7, 0.7, 0.7], 'material': 'timber'");
        }
        write_person(writer, beside(beside(stall, (Spot){.z = 1.8f}), any_spot(writer, 1.5f, 0)));
    }
    end(writer, ']');
}

// Someone who walks straight ahead for the six seconds.
static void write_walker(Writer *writer, Spot from) {
    Spot to = beside(from, (Spot){.z = between(writer, 6, 9)});
    write_item(writer,
               "{'prefab': 'person%d', 'rotation': [0, %.2f, 0], "
               "'position': {'keys': [[0, [%.2f, 0, %.2f]], [6, [%.2f, 0, %.2f]]]}}",
               any_below(writer, 8), from.turn, from.x, from.z, to.x, to.z);
}

// Trees, houses and a café stand still in the sun; a roundabout turns and people walk.
static void write_park(Writer *writer, int trees) {
    write_item(writer, "'background': [0.68, 0.8, 0.93], 'ambient': [0.5, 0.54, 0.62]");
    write_item(writer, "'quality': {'antialias': 'none'}, 'lights': [" SHADOW_CASTING_SUN "]");
    write_materials(writer, "'wall0': {'color': [0.78, 0.5, 0.4]}, "
                            "'wall1': {'color': [0.9, 0.85, 0.72]}, "
                            "'roof': {'color': [0.45, 0.3, 0.28]}, "
                            "'timber': {'color': [0.66, 0.5, 0.34]}, "
                            "'pane': {'color': [0.2, 0.28, 0.36]}, "
                            "'bulb': {'color': [0.95, 0.93, 0.85]}, "
                            "'gravel': {'color': [0.78, 0.73, 0.62]}");
    write_town_prefabs(writer);
    WRITE_CAMERA(writer, 300, {{-12, 5, 27}, {0, 1, 2}}, {{3, 5.5f, 23}, {0, 1, 0}},
                 {{15, 6, 16}, {-2, 1, 0}});
    begin(writer, "'objects': [");
    write_ground(writer, 200);
    write_item(writer, "{'type': 'plane', 'size': [36, 36], 'position': [0, 0.02, 0], "
                       "'material': 'gravel'}");
    write_item(writer, "{'prefab': 'roundabout', 'spin': [0, 25, 0]}");
    for (int side = 0; side < 4; side++)
        write_terrace(writer, beside((Spot){.turn = 90.0f * side}, (Spot){.z = -68}), 16);
    for (int i = 0; i < trees; i++) {
        Spot bearing = any_spot(writer, 0, 0);
        bool is_behind_the_walk = bearing.turn < 55 || bearing.turn > 325;
        float distance = between(writer, is_behind_the_walk ? 36 : 24, 60);
        write_at(writer, beside(bearing, (Spot){.z = distance}), "'prefab': '%s', 'scale': %.2f",
                 i % 3 ? "oak" : "pine", between(writer, 0.7f, 1.1f));
    }
    for (int i = 0; i < 16; i++) {
        Spot bearing = {.turn = 22.5f * (float)i};
        write_table_for_two(writer,
                            beside(beside(bearing, (Spot){.z = 15}), any_spot(writer, 1, 0)));
        write_at(writer, beside(bearing, (Spot){2.5f, 0, 13}), "'prefab': 'lamp'");
        if (i % 2)
            write_at(writer, beside(bearing, (Spot){.z = -19}), "'prefab': 'stall%d'",
                     any_below(writer, STALL_KINDS));
    }
    for (int i = 0; i < 24; i++)
        write_walker(writer, beside(any_spot(writer, 0, 0), (Spot){between(writer, 6, 11), 0, -4}));
    end(writer, ']');
}

static Spot fair_lamp(int index, int lamps) {
    return beside((Spot){.turn = 360.0f * (float)index / (float)lamps}, (Spot){.z = -11});
}

// A square at dusk, with lit windows and bulbs, through the effects that a game would use.
static void write_fair(Writer *writer, int lamps) {
    write_item(writer, "'background': [0.16, 0.19, 0.36], 'ambient': [0.26, 0.28, 0.42]");
    write_item(writer, "'quality': {'antialias': 'fxaa'}");
    write_item(writer, "'effects': ['bloom', {'type': 'tonemap', 'exposure': 1.4}, {'type': "
                       "'grade', 'contrast': 1.08, 'saturation': 1.15, 'warmth': 0.1, 'shadows': "
                       "[0.4, 0.47, 0.52], 'highlights': [0.55, 0.5, 0.44]}, 'vignette']");
    write_materials(writer, "'wall0': {'color': [0.7, 0.46, 0.38]}, "
                            "'wall1': {'color': [0.8, 0.76, 0.66]}, "
                            "'roof': {'color': [0.4, 0.28, 0.28]}, "
                            "'timber': {'color': [0.66, 0.5, 0.34]}, "
                            "'pane': {'emissive': [1, 0.72, 0.38], 'emissive_intensity': 1.1}, "
                            "'bulb': {'emissive': [1, 0.84, 0.6], 'emissive_intensity': 14}, "
                            "'paving': {'color': [0.5, 0.48, 0.47], 'specular': [0.3, 0.3, 0.3]}");
    write_town_prefabs(writer);
    WRITE_CAMERA(writer, 200, {{-9, 2.6f, 15}, {0, 2.2f, 0}}, {{7, 3.2f, 15}, {-1, 2, 0}});
    begin(writer, "'lights': [");
    write_item(writer, "{'type': 'point', 'position': [0, 2.6, 0], 'range': 9, "
                       "'color': [1, 0.8, 0.55], 'intensity': 2}");
    for (int i = 0; i < lamps; i++)
        write_at(writer, (Spot){fair_lamp(i, lamps).x, 3.4f, fair_lamp(i, lamps).z},
                 "'type': 'point', 'range': 8, 'color': [1, 0.84, 0.6]");
    end(writer, ']');
    begin(writer, "'objects': [");
    // In slabs, so that the peer's lists of lights are short.
    for (int row = -5; row <= 5; row++)
        for (int column = -5; column <= 5; column++)
            write_at(writer, (Spot){5.0f * column, 0, 5.0f * row},
                     "'type': 'plane', 'size': [5, 5], 'material': 'paving'");
    write_item(writer, "{'prefab': 'roundabout', 'spin': [0, 25, 0]}");
    for (int side = 0; side < 4; side++)
        write_terrace(writer, beside((Spot){.turn = 90.0f * side}, (Spot){.z = -26}), 7);
    for (int i = 0; i < lamps; i++) {
        Spot lamp = fair_lamp(i, lamps);
        write_at(writer, lamp, "'prefab': 'streetlight'");
        write_table_for_two(writer,
                            beside(beside(lamp, (Spot){.x = 2.2f}), any_spot(writer, 1, 0)));
        if (lamp.z < 5)
            write_at(writer, beside(lamp, (Spot){-2.5f, 0, -3}), "'prefab': 'stall%d'",
                     any_below(writer, STALL_KINDS));
    }
    for (int i = 0; i < 30; i++) {
        Spot bearing = any_spot(writer, 0, 0);
        write_person(writer, beside(bearing, (Spot){.z = between(writer, 5.5f, 9.5f)}));
    }
    end(writer, ']');
}

static const Workload WORKLOADS[] = {
    {"market", write_market, 28}, {"park", write_park, 150}, {"fair", write_fair, 7}};

const Workloads FEATURE_WORKLOADS = {WORKLOADS, COUNT_OF(WORKLOADS)};
