#include "scene/tables.h"

// clang-format off
static const Field repeat_fields[] = {
    KEY(Repeat, count, integers3, "[1, 1, 1]", "Copies along X, Y and Z, starting at `position`.", WITHIN(1, MOST_OBJECTS)),
    KEY(Repeat, step, vector3, "[1, 1, 1]", "The distance between them."),
    KEY(Repeat, ring, integer, NULL, "Instead of a grid, this many copies turned evenly around the parent's Y axis.", WITHIN(1, MOST_OBJECTS)),
    {0},
};

static const Field scatter_fields[] = {
    KEY(Scatter, count, integer, "100", "How many copies.", WITHIN(0, MOST_OBJECTS)),
    KEY(Scatter, area, vector2, "[10, 10]", "The extent, in X and Z, around `position`.", NOT_NEGATIVE),
    SEED_KEY(Scatter),
    KEY(Scatter, scale, range, "1", "Each copy is scaled by a number in this range.", NOT_NEGATIVE),
    KEY(Scatter, height, range, NULL, "Only where the terrain is this high."),
    KEY(Scatter, slope, range, NULL, "Only where the terrain is this steep, in degrees from level.", WITHIN(0, 90)),
    KEY(Scatter, spacing, number, "0", "The least distance between copies.", NOT_NEGATIVE),
    KEY(Scatter, mask, table, NULL, "An image over the area: copies are likelier where it is bright.", TABLE(texture_table)),
    {0},
};
// clang-format on

static bool finish_repeat(Reader *reader, void *thing, const cJSON *json) {
    bool is_ring = ((const Repeat *)thing)->ring > 0;
    return (is_ring ? !json_member(json, "count") && !json_member(json, "step")
                    : json_member(json, "count") != NULL) ||
           report_error(reader->diagnostics, json_place(json),
                        "\"repeat\" takes either \"count\" and \"step\", or \"ring\"");
}

static const Table repeat_table = {.name = "repeat",
                                   .doc = "Copies of an object in a grid or a ring.",
                                   .example = "'count': [4, 1, 3], 'step': [2, 0, 2]",
                                   .size = sizeof(Repeat),
                                   .fields = repeat_fields,
                                   .finish = finish_repeat};

static bool finish_scatter(Reader *reader, void *thing, const cJSON *json) {
    const Texture *mask = ((const Scatter *)thing)->mask;
    return !mask || (mask->type == TEXTURE_FILE && !mask->camera.name) ||
           report_error(reader->diagnostics, member_place(json, "mask"),
                        "a scatter's \"mask\" must be an image file");
}

static const Table scatter_table = {
    .name = "scatter",
    .doc = "Copies of an object strewn at random, each turned about Y.",
    .example = "'count': 500, 'area': [80, 80], 'scale': [0.8, 1.4]",
    .size = sizeof(Scatter),
    .finish = finish_scatter,
    .fields = scatter_fields};

// clang-format off
static const Word types[] = {
    [OBJECT_GROUP] = {"group", .doc = "Only holds its children, lights and cameras.", .example = "'spin': [0, 30, 0], 'children': [{'type': 'box', 'position': [2, 0, 0]}]"},
    [OBJECT_BOX] = {"box", .details = &primitive_table, .doc = "Each side shows the whole texture, upright.", .example = "'size': [2, 0.1, 1], 'position': [0, 0.75, 0]"},
    [OBJECT_PLANE] = {"plane", .details = &primitive_table, .doc = "Faces +Y; the texture's top is north.", .example = "'size': [20, 20], 'material': {'texture': {'type': 'checker'}}"},
    [OBJECT_SPHERE] = {"sphere", .details = &primitive_table, .doc = "A subdivided icosahedron.", .example = "'radius': 1, 'material': {'color': 'tomato', 'specular': 'white'}"},
    [OBJECT_CYLINDER] = {"cylinder", .details = &primitive_table, .doc = "Along Y, with its first vertex on +Z.", .example = "'radius': 0.3, 'height': 4"},
    [OBJECT_CONE] = {"cone", .details = &primitive_table, .doc = "Points up.", .example = "'radius': 1, 'height': 3, 'segments': 6"},
    [OBJECT_CAPSULE] = {"capsule", .details = &primitive_table, .doc = "A cylinder with round ends.", .example = "'radius': 0.3, 'height': 1.8"},
    [OBJECT_TORUS] = {"torus", .details = &primitive_table, .doc = "A ring around Y.", .example = "'radius': 1, 'thickness': 0.2, 'rotation': [90, 0, 0]"},
    [OBJECT_DISK] = {"disk", .details = &primitive_table, .doc = "Faces +Y.", .example = "'radius': 3"},
    [OBJECT_PYRAMID] = {"pyramid", .details = &primitive_table, .doc = "On a rectangular base.", .example = "'size': [230, 147, 230]"},
    [OBJECT_TETRAHEDRON] = {"tetrahedron", .details = &primitive_table, .doc = "Four equal sides.", .example = "'radius': 1"},
    [OBJECT_MESH] = {"mesh", .details = &triangles_table, .doc = "Triangles listed in the file.", .example = "'positions': [[-1, 0, 0], [1, 0, 0], [0, 1.5, 0]], 'colors': ['red', 'lime', 'blue']"},
    [OBJECT_LINES] = {"lines", .details = &lines_table, .doc = "Smooth lines of any width, with round ends. They are not lit.", .example = "'points': [[0, 0, 0], [1, 1, 0], [2, 0, 0]], 'style': 'loop', 'color': 'gold'"},
    [OBJECT_GRID] = {"grid", .details = &grid_table, .doc = "Rulings along X and Z that fade into the distance.", .example = "'size': 50, 'spacing': 0.5"},
    [OBJECT_TEXT] = {"text", .details = &lettering_table, .doc = "Flat letters that face +Z, or what it looks at. With no material they are not lit.", .example = "'text': 'Hello', 'size': 0.5, 'look_at': '$camera'"},
    [OBJECT_MODEL] = {"model", .details = &model_table, .doc = "Keeps its file's origin, units and materials, unless the object has a `material`.", .example = "'file': 'chair.glb', 'fit': 1.2"},
    [OBJECT_TERRAIN] = {"terrain", .details = &terrain_table, .doc = "Land from a heightmap: black is Y = 0, and white is the Y of `size`.", .example = "'name': 'hills', 'heightmap': {'type': 'perlin'}, 'size': [400, 40, 400]"},
    [OBJECT_FOG_VOLUME] = {"fog_volume", .details = &fog_volume_table, .doc = "A box or a sphere of fog.", .example = "'size': [40, 6, 40], 'density': 0.1, 'softness': 0.6"},
    [OBJECT_WATER] = {"water", .details = &water_table, .doc = "A level surface that mirrors the scene and shows its bed.", .example = "'size': [400, 400], 'waves': 0.4, 'clarity': 8"},
    [OBJECT_FIREWORKS] = {"fireworks", .details = &fireworks_table, .doc = "Rockets that climb and burst.", .example = "'rate': 2, 'spread': [60, 20], 'shapes': ['peony', 'willow']"},
    [OBJECT_PARTICLES] = {"particles", .details = &particles_table, .doc = "An emitter of smoke, fire, sparks, weather and the like; [particles.md](particles.md) lists what each preset gives.", .example = "'preset': 'fire', 'position': [0, 0.2, 0]"},
    {0},
};

static const Field fields[] = {
    KEY(Object, type, word, "group", "What it is.", WORDS(types)),
    NAME_KEY(Object),
    BARE_KEY("prefab", base, "The prefab to start from; keys beside this replace its own."),
    KEY(Object, position, point, "[0, 0, 0]", "Its place in its parent.", ANIMATED),
    KEY(Object, rotation, vector3, "[0, 0, 0]", "Degrees about X, Y and Z; Z turns first, then X, then Y.", ANIMATED),
    KEY(Object, scale, scale3, "1", "Stretches it; negative mirrors it.", ANIMATED),
    KEY(Object, spin, vector3, "[0, 0, 0]", "Degrees a second, added to `rotation`.", ANIMATED),
    KEY(Object, material, shared, NULL, "How it looks; descendants that have none inherit it.", TABLE(material_table)),
    LOOK_AT_KEY(Object),
    ON_KEY(Object),
    KEY(Object, repeat, table, NULL, "Copies it in a grid or a ring.", TABLE(repeat_table)),
    KEY(Object, scatter, table, NULL, "Strews copies of it at random.", TABLE(scatter_table)),
    KEY(Object, children, item, NULL, "Objects that move with it.", TABLE(object_table), LIST_OF(MOST_OBJECTS)),
    KEY(Object, lights, item, NULL, "Lights that move with it.", TABLE(light_table), LIST_OF(MOST_LIGHTS)),
    KEY(Object, cameras, item, NULL, "Cameras that move with it.", TABLE(camera_table), LIST_OF(MOST_CAMERAS)),
    SCHEDULE_KEYS(Object),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    Object *object = thing;
    const char *prefab = cJSON_GetStringValue(json_member(json, "prefab"));
    object->prefab = prefab ? arena_copy_text(&reader->arena, prefab) : NULL;
    bool valid = schedule_check(reader, &object->schedule, json);
    if (object->repeat && object->scatter)
        valid = report_error(reader->diagnostics, member_place(json, "scatter"),
                             "an object cannot have both \"repeat\" and \"scatter\"; give one of "
                             "them to a group around it");
    if (object->type == OBJECT_CAPSULE && object->primitive->height < 2 * object->primitive->radius)
        valid = report_error(reader->diagnostics, member_place(json, "height"),
                             "a capsule's \"height\" includes its ends, so it must be at least "
                             "twice its \"radius\"");
    bool has_own_look = object->type == OBJECT_WATER || object->type == OBJECT_FOG_VOLUME ||
                        object->type == OBJECT_FIREWORKS || object->type == OBJECT_PARTICLES;
    if (has_own_look && json_member(json, "material") && object->children.count == 0)
        valid = report_error(reader->diagnostics, member_place(json, "material"),
                             "\"material\" does nothing for %s; give it \"%s\" instead",
                             types[object->type].word,
                             object->type == OBJECT_FIREWORKS ? "colors" : "color");
    return valid;
}

const Table object_table = {.name = "object",
                            .doc = "An item of `objects` or `children`, or an entry of `prefabs`.",
                            .size = sizeof(Object),
                            .fields = fields,
                            .details_offset = offsetof(Object, primitive),
                            .finish = finish};
