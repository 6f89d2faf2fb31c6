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

void write_prefabs(Writer *writer) {
    begin(writer, "'prefabs': {");
    write_furniture(writer);
    write_trees(writer);
    write_people(writer);
    end(writer, '}');
}
