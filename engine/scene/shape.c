#include "scene/tables.h"

#include "format/syntax.h"

#define TUBES (TYPE(OBJECT_CYLINDER) | TYPE(OBJECT_CONE))
#define CAPSULE TYPE(OBJECT_CAPSULE)
#define TORUS TYPE(OBJECT_TORUS)
#define SEGMENTED (TUBES | CAPSULE | TYPE(OBJECT_DISK))

static bool read_clip(Reader *reader, const Field *field, const cJSON *json, void *member) {
    ClipChoice *choice = member;
    *choice = (ClipChoice){CLIP_CHOSEN, .where = json_place(json)};
    if (json->type == cJSON_String)
        return text_kind.read(reader, field, json, &choice->name);
    if (json->type == cJSON_Number) {
        const Field index = {field->key, &integer_kind, NOT_NEGATIVE};
        return integer_kind.read(reader, &index, json, &choice->index);
    }
    choice->kind = json->type == cJSON_True ? CLIP_ANY : CLIP_NONE;
    return cJSON_IsBool(json) || report_wrong_kind(reader, field, field->kind->description, json);
}

static const Kind clip_kind = {.description = "a name, a number, true or false",
                               .schema = "{'type': ['string', 'number', 'boolean']}",
                               .size = sizeof(ClipChoice),
                               .read = read_clip};

// clang-format off
static const Field primitive_fields[] = {
    KEY(Primitive, size, vector3, "[1, 1, 1]", "Along X, Y and Z.", NOT_NEGATIVE, ONLY(TYPE(OBJECT_BOX) | TYPE(OBJECT_PYRAMID))),
    KEY_AS("size", Primitive, area, vector2, "[1, 1]", "Along X and Z.", NOT_NEGATIVE, ONLY(TYPE(OBJECT_PLANE))),
    KEY(Primitive, radius, number, "0.5", "From the axis or the centre.", POSITIVE, ONLY(SEGMENTED | TORUS | TYPE(OBJECT_SPHERE) | TYPE(OBJECT_TETRAHEDRON))),
    KEY(Primitive, height, number, "1", "Along Y.", POSITIVE, ONLY(TUBES)),
    KEY(Primitive, height, number, "2", "Along Y, with both ends.", POSITIVE, ONLY(CAPSULE)),
    KEY(Primitive, thickness, number, "0.3", "The tube's diameter.", POSITIVE, ONLY(TORUS)),
    KEY(Primitive, segments, integer, "32", "Sides around the axis.", WITHIN(3, 1024), ONLY(SEGMENTED)),
    KEY(Primitive, segments, integer, "48", "Sides around the axis.", WITHIN(3, 1024), ONLY(TORUS)),
    KEY(Primitive, subdivisions, integer, "3", "How many times an icosahedron is split.", WITHIN(0, 8), ONLY(TYPE(OBJECT_SPHERE))),
    {0},
};

static const Field triangles_fields[] = {
    KEY(Triangles, positions, vector3, NULL, "The vertices.", LIST_OF(MOST_VALUES), REQUIRED),
    KEY(Triangles, normals, vector3, NULL, "One for each vertex; by default they are worked out.", LIST_OF(MOST_VALUES)),
    KEY(Triangles, uvs, vector2, NULL, "One for each vertex.", LIST_OF(MOST_VALUES)),
    KEY(Triangles, colors, color, NULL, "One for each vertex.", LIST_OF(MOST_VALUES)),
    KEY(Triangles, indices, integer, NULL, "Three for each triangle, counter-clockwise from the front; by default, the vertices in order.", NOT_NEGATIVE, LIST_OF(MOST_VALUES)),
    {0},
};

static const Field model_fields[] = {
    KEY(ModelFile, file, path, NULL, "The model.", REQUIRED),
    KEY(ModelFile, fit, number, NULL, "Scales it so that its longest side is this long.", POSITIVE),
    KEY(ModelFile, animation, clip, NULL, "The clip to loop, by name or counted from 0; true for the first, if there is one. Without this or the next three keys, the model stands at rest."),
    KEY(ModelFile, speed, precise, NULL, "Seconds of the clip for each second; by default 1.", ANIMATED),
    KEY(ModelFile, offset, precise, NULL, "Seconds added to the clip's time.", ANIMATED),
    KEY(ModelFile, stagger, precise, NULL, "Puts each copy ahead by up to this share of the clip, at random.", SHARE),
    {0},
};
// clang-format on

static bool check_per_vertex(Reader *reader, const cJSON *json, const char *key, size_t count,
                             size_t vertices) {
    return count == 0 || count == vertices ||
           report_error(reader->diagnostics, member_place(json, key),
                        "\"%s\" has %zu items, but \"positions\" has %zu", key, count, vertices);
}

static bool check_indices(Reader *reader, const Triangles *mesh, const cJSON *json) {
    const char *key = mesh->indices.count ? "indices" : "positions";
    size_t corners = mesh->indices.count ? mesh->indices.count : mesh->positions.count;
    if (corners == 0 || corners % 3 != 0)
        return report_error(reader->diagnostics, member_place(json, key),
                            "\"%s\" has %zu items; each triangle takes 3", key, corners);
    const cJSON *list = json_member(json, "indices"), *written = list ? list->child : NULL;
    FOR_EACH (index, mesh->indices) {
        if (*index >= mesh->positions.count)
            return report_error(reader->diagnostics, json_place(written ? written : json),
                                "index %u is out of range; there are %zu positions, counted from 0",
                                *index, mesh->positions.count);
        written = written ? written->next : NULL;
    }
    return true;
}

static bool finish_triangles(Reader *reader, void *thing, const cJSON *json) {
    const Triangles *mesh = thing;
    if (!mesh->positions.items) // a prefab that leaves them to its users
        return true;
    size_t vertices = mesh->positions.count;
    bool valid = check_per_vertex(reader, json, "normals", mesh->normals.count, vertices);
    valid &= check_per_vertex(reader, json, "uvs", mesh->uvs.count, vertices);
    valid &= check_per_vertex(reader, json, "colors", mesh->colors.count, vertices);
    return check_indices(reader, mesh, json) && valid;
}

const Table primitive_table = {
    .name = "primitive", .size = sizeof(Primitive), .fields = primitive_fields};
const Table triangles_table = {.name = "mesh",
                               .size = sizeof(Triangles),
                               .fields = triangles_fields,
                               .finish = finish_triangles};
const Table model_table = {.name = "model", .size = sizeof(ModelFile), .fields = model_fields};
