#include "scene/tables.h"

static bool read_look_at(Reader *reader, const Field *field, const cJSON *json, void *member) {
    static const Field name = KEY_AS("look_at", LookAt, target, reference, NULL, "");
    static const Field point = KEY_AS("look_at", LookAt, point, point, NULL, "", ANIMATED);
    if (json->type != cJSON_String && json->type != cJSON_Array && json->type != cJSON_Object)
        return report_wrong_kind(reader, field, field->kind->description, json);
    LookAt *look_at = ARENA_NEW(&reader->arena, LookAt, 1);
    look_at->node.where = json_place(json);
    *(const LookAt **)member = look_at;
    bool valid =
        read_field(reader, json->type == cJSON_String ? &name : &point, json, &look_at->node);
    if (look_at->target.name && text_matches(look_at->target.name, "$camera"))
        look_at->target.name = "$camera";
    return valid;
}

const Kind look_at_kind = {.description = "3 numbers or a name",
                           .size = sizeof(LookAt *),
                           .read = read_look_at,
                           .schema = "{'type': ['string', 'array', 'object']}"};

// clang-format off
static const Word types[] = {
    [CAMERA_TARGET] = {"target", .doc = "Stays where the file says.", .example = "'position': [4, 2, 6], 'target': [0, 1, 0]"},
    [CAMERA_FIRST_PERSON] = {"first_person", .doc = "Walks on the terrain named by `on`, or else flies.", .example = "'position': [0, 1.7, 8], 'target': [0, 1.7, 0], 'speed': 3"},
    [CAMERA_ARCBALL] = {"arcball", .doc = "Orbits, pans and zooms around `target`.", .example = "'position': [0, 3, 8], 'target': [0, 0, 0], 'spin': 10"},
    [CAMERA_CHASE] = {"chase", .doc = "Follows an object.", .example = "'follow': 'car', 'offset': [0, 3, 8]"},
    {0},
};

static const Field fields[] = {
    KEY(Camera, type, word, "target", "How it moves.", WORDS(types)),
    NAME_KEY(Camera),
    KEY(Camera, position, point, NULL, "Where it is; without it, where it sees everything.", ANIMATED),
    KEY(Camera, target, point, NULL, "What it looks at: by default the origin, or with no `position` the middle of everything.", ANIMATED),
    LOOK_AT_KEY(Camera),
    ON_KEY(Camera),
    KEY(Camera, fov, number, "60", "The vertical field of view, in degrees.", ABOVE(0, 179), ANIMATED),
    KEY(Camera, near, number, NULL, "The nearest distance drawn; by default it suits the scene.", POSITIVE, ANIMATED),
    KEY(Camera, far, number, NULL, "The farthest distance drawn; by default it suits the scene.", POSITIVE, ANIMATED),
    KEY(Camera, orthographic, number, NULL, "Turns perspective off; the view's height in metres.", POSITIVE, ANIMATED),
    KEY(Camera, speed, number, NULL, "Metres a second under the movement keys; by default it suits the scene.", POSITIVE, ANIMATED),
    KEY(Camera, spin, number, "0", "Degrees a second that it orbits by itself.", ONLY(TYPE(CAMERA_ARCBALL)), ANIMATED),
    KEY(Camera, follow, reference, NULL, "The object to chase.", ONLY(TYPE(CAMERA_CHASE)), REQUIRED),
    KEY(Camera, offset, vector3, "[0, 2, 6]", "Its place in that object's frame.", ONLY(TYPE(CAMERA_CHASE)), ANIMATED),
    KEY(Camera, lag, number, "0.3", "Seconds that it trails behind.", WITHIN(0, 60), ONLY(TYPE(CAMERA_CHASE)), ANIMATED),
    KEY(Camera, children, item, NULL, "Objects that move with it.", TABLE(object_table), LIST_OF(MOST_OBJECTS)),
    KEY(Camera, lights, item, NULL, "Lights that move with it.", TABLE(light_table), LIST_OF(MOST_LIGHTS)),
    SCHEDULE_KEYS(Camera),
    {0},
};
// clang-format on

static bool has_no_direction(const Camera *camera) {
    const Node *node = &camera->node;
    if (camera->type == CAMERA_CHASE || camera->look_at || node_track(node, &camera->position) ||
        node_track(node, &camera->target))
        return false;
    dvec3 eye = camera->position, target = is_given(camera->target.x) ? camera->target : (dvec3){0};
    return eye.x == target.x && eye.y == target.y && eye.z == target.z;
}

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Camera *camera = thing;
    bool valid = schedule_check(reader, &camera->schedule, json);
    if (has_no_direction(camera))
        valid =
            report_error(reader->diagnostics, member_place(json, "position"),
                         "the camera's \"position\" equals its \"target\", so it looks nowhere");
    if (camera->near >= camera->far)
        valid = report_error(reader->diagnostics, member_place(json, "far"),
                             "\"far\" must be greater than \"near\"");
    return valid;
}

const Table camera_table = {.name = "camera",
                            .doc = "An item of `cameras`.",
                            .size = sizeof(Camera),
                            .fields = fields,
                            .finish = finish};
