#include "props.h"

static void begin_prefab(Writer *writer, const char *name) {
    begin(writer, "'%s': {'children': [", name);
}

static void end_prefab(Writer *writer) {
    end(writer, ']');
    end(writer, '}');
}

static void slab(Writer *writer, Spot spot, Spot size, const char *material) {
    write_at(writer, spot, "'type': 'box', 'size': [%g, %g, %g], 'material': '%s'", size.x, size.y,
             size.z, material);
}

// A cylinder, cone or capsule that stands on `foot`.
static void upright(Writer *writer, const char *type, Spot foot, float radius, float height,
                    const char *material) {
    foot.y += height / 2;
    write_at(writer, foot, "'type': '%s', 'radius': %g, 'height': %g, 'material': '%s'", type,
             radius, height, material);
}

static void ball(Writer *writer, Spot spot, float radius, const char *material) {
    write_at(writer, spot, "'type': 'sphere', 'radius': %g, 'material': '%s'", radius, material);
}

static void legs(Writer *writer, float x, float z, float height) {
    for (int leg = 0; leg < 4; leg++)
        upright(writer, "cylinder", (Spot){leg & 1 ? x : -x, 0, leg & 2 ? z : -z}, 0.025f, height,
                "paint0");
}

static void write_furniture(Writer *writer) {
    begin_prefab(writer, "table");
    slab(writer, (Spot){.y = 0.74f}, (Spot){1.5f, 0.04f, 0.8f}, "paint1");
    legs(writer, 0.68f, 0.33f, 0.72f);
    ball(writer, (Spot){0.3f, 0.87f}, 0.11f, "paint3");
    end_prefab(writer);

    begin_prefab(writer, "chair");
    slab(writer, (Spot){.y = 0.46f}, (Spot){0.44f, 0.04f, 0.42f}, "paint2");
    slab(writer, (Spot){0, 0.71f, -0.19f}, (Spot){0.44f, 0.46f, 0.04f}, "paint2");
    legs(writer, 0.18f, 0.17f, 0.44f);
    end_prefab(writer);

    begin_prefab(writer, "lamp");
    upright(writer, "cylinder", (Spot){0}, 0.04f, 2.2f, "paint4");
    ball(writer, (Spot){.y = 2.35f}, 0.2f, "paint3");
    end_prefab(writer);

    begin_prefab(writer, "barrel");
    upright(writer, "cylinder", (Spot){0}, 0.3f, 0.9f, "paint5");
    upright(writer, "cylinder", (Spot){.y = 0.25f}, 0.32f, 0.04f, "paint6");
    upright(writer, "cylinder", (Spot){.y = 0.6f}, 0.32f, 0.04f, "paint6");
    end_prefab(writer);
}

static void write_trees(Writer *writer) {
    const char *bark = "{'color': [0.4, 0.3, 0.22]}";
    begin(writer, "'pine': {'material': {'color': [0.2, 0.42, 0.27]}, 'children': [");
    write_at(writer, (Spot){.y = 1},
             "'type': 'cylinder', 'radius': 0.25, 'height': 4, 'material': %s", bark);
    for (int tier = 0; tier < 3; tier++)
        write_at(writer, (Spot){.y = 4.5f + 2.2f * tier},
                 "'type': 'cone', 'radius': %g, 'height': 4", 2.4 - 0.55 * tier);
    end_prefab(writer);

    begin(writer, "'oak': {'material': {'color': [0.42, 0.56, 0.22]}, 'children': [");
    write_at(writer, (Spot){.y = 1.5f},
             "'type': 'cylinder', 'radius': 0.35, 'height': 5, 'material': %s", bark);
    const Spot boughs[] = {{0, 6.2f, 0}, {1.4f, 5, 0.5f}, {-1.1f, 5.2f, -0.9f}};
    for (int i = 0; i < 3; i++)
        write_at(writer, boughs[i], "'type': 'sphere', 'radius': %g", 2.3 - 0.3 * i);
    end_prefab(writer);
}

static void write_people(Writer *writer) {
    for (int i = 0; i < 8; i++) {
        char shirt[16];
        snprintf(shirt, sizeof shirt, "paint%d", i);
        const char *trousers = any_paint(writer);
        begin(writer, "'person%d': {'children': [", i);
        upright(writer, "capsule", (Spot){.y = 0.75f}, 0.19f, 0.75f, shirt);
        for (int side = -1; side <= 1; side += 2) {
            upright(writer, "cylinder", (Spot){.x = 0.09f * side}, 0.07f, 0.9f, trousers);
            upright(writer, "capsule", (Spot){0.24f * side, 0.75f}, 0.05f, 0.62f, shirt);
        }
        write_at(writer, (Spot){.y = 1.6f},
                 "'type': 'sphere', 'radius': 0.12, 'material': {'color': [%g, %g, %g]}",
                 0.9 - 0.06 * i, 0.74 - 0.06 * i, 0.62 - 0.055 * i);
        end_prefab(writer);
    }
}

// 7 m wide and 8 m deep, with its gable and its door towards +Z.
static void write_house(Writer *writer, int kind) {
    const char *wall = kind % 2 ? "wall1" : "wall0";
    int storeys = 2 + kind / 2;
    float height = 3.0f * (float)storeys;
    begin(writer, "'house%d': {'children': [", kind);
    slab(writer, (Spot){.y = height / 2}, (Spot){7, height, 8}, wall);
    write_at(writer, (Spot){.y = height},
             "'type': 'box', 'size': [4.9, 4.9, 7.9], 'rotation': [0, 0, 45], 'material': '%s'",
             wall);
    for (int side = -1; side <= 1; side += 2)
        write_at(writer, (Spot){1.8f * side, height + 1.8f},
                 "'type': 'box', 'size': [5.3, 0.2, 8.8], 'rotation': [0, 0, %d], "
                 "'material': 'roof'",
                 -45 * side);
    slab(writer, (Spot){0, 1.1f, 4}, (Spot){1.2f, 2.2f, 0.2f}, "timber");
    for (int storey = 0; storey < storeys; storey++)
        for (int column = -1; column <= 1; column += storey ? 1 : 2) {
            Spot window = {2.2f * column, 1.7f + 3.0f * storey, 4};
            slab(writer, window, (Spot){1.2f, 1.5f, 0.16f}, "timber");
            for (int side = -1; side <= 1; side += 2)
                slab(writer, beside(window, (Spot){.x = 0.27f * side}), (Spot){0.46f, 1.3f, 0.22f},
                     "pane");
        }
    end_prefab(writer);
}

static void write_stall(Writer *writer, int kind) {
    const char *awning = any_paint(writer);
    begin(writer, "'stall%d': {'children': [", kind);
    slab(writer, (Spot){0, 0.45f, 0.3f}, (Spot){2.6f, 0.9f, 1}, "timber");
    legs(writer, 1.35f, 0.85f, 2.36f);
    write_at(writer, (Spot){.y = 2.4f},
             "'type': 'box', 'size': [3, 0.14, 2.2], 'rotation': [2, 0, 0], 'material': '%s'",
             awning);
    for (int i = -2; i <= 2; i++)
        ball(writer, (Spot){0.45f * i, 1.05f, 0.45f}, 0.16f, any_paint(writer));
    for (int i = -1; i <= 1; i++)
        ball(writer, (Spot){(float)i, 2.22f, 1}, 0.06f, "bulb");
    end_prefab(writer);
}

static void write_roundabout(Writer *writer) {
    begin_prefab(writer, "roundabout");
    upright(writer, "cylinder", (Spot){0}, 4, 0.3f, "timber");
    upright(writer, "cylinder", (Spot){0}, 0.3f, 3.4f, "paint3");
    upright(writer, "cylinder", (Spot){.y = 3.3f}, 4.2f, 0.3f, "paint5");
    upright(writer, "cone", (Spot){.y = 3.6f}, 4.2f, 1.9f, "paint7");
    for (int i = 0; i < 20; i++) {
        Spot bearing = {.turn = 18.0f * (float)i};
        ball(writer, beside(bearing, (Spot){0, 3.45f, 4.25f}), 0.08f, "bulb");
        if (i % 2)
            continue;
        upright(writer, "cylinder", beside(bearing, (Spot){.z = 3.6f}), 0.04f, 3.3f, "paint4");
        write_at(writer, beside(bearing, (Spot){0, 0.3f, 3, 90}),
                 "'prefab': 'chair', 'scale': 1.3");
    }
    end_prefab(writer);
}

static void begin_prefabs(Writer *writer) {
    begin(writer, "'prefabs': {");
    write_furniture(writer);
    write_trees(writer);
    write_people(writer);
}

void write_prefabs(Writer *writer) {
    begin_prefabs(writer);
    end(writer, '}');
}

void write_town_prefabs(Writer *writer) {
    begin_prefabs(writer);
    for (int kind = 0; kind < HOUSE_KINDS; kind++)
        write_house(writer, kind);
    for (int kind = 0; kind < STALL_KINDS; kind++)
        write_stall(writer, kind);
    write_roundabout(writer);
    begin_prefab(writer, "streetlight");
    upright(writer, "cylinder", (Spot){0}, 0.05f, 3.25f, "roof");
    ball(writer, (Spot){.y = 3.4f}, 0.16f, "bulb");
    end_prefab(writer);
    end(writer, '}');
}

void write_table_for_two(Writer *writer, Spot table) {
    write_at(writer, table, "'prefab': 'table'");
    write_at(writer, beside(table, (Spot){0, 0, -0.7f}), "'prefab': 'chair'");
    write_at(writer, beside(table, (Spot){0, 0, 0.7f, 180}), "'prefab': 'chair'");
}

void write_person(Writer *writer, Spot spot) {
    int outfit = any_below(writer, 8);
    write_at(writer, spot, "'prefab': 'person%d', 'scale': %.2f", outfit,
             between(writer, 0.88f, 1.1f));
}
