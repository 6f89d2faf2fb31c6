#include "scene/tables.h"

#define AIMED (TYPE(LIGHT_DIRECTIONAL) | TYPE(LIGHT_SPOT))
#define PLACED (TYPE(LIGHT_POINT) | TYPE(LIGHT_SPOT))

// clang-format off
static const Word types[] = {
    [LIGHT_DIRECTIONAL] = {"directional", .doc = "Parallel rays, as from the sun.", .example = "'direction': [-0.5, -0.8, -0.6], 'shadows': true"},
    [LIGHT_POINT] = {"point", .doc = "Shines every way from one place.", .example = "'position': [0, 2, 0], 'color': '#ffb073', 'range': 6"},
    [LIGHT_SPOT] = {"spot", .doc = "Shines in a cone.", .example = "'position': [0, 5, 0], 'angle': 25, 'range': 12"},
    {0},
};

static const Field fields[] = {
    KEY(Light, type, word, NULL, "The kind of light.", WORDS(types), REQUIRED),
    NAME_KEY(Light),
    KEY(Light, color, color, "white", "The light's colour.", ANIMATED),
    KEY(Light, intensity, number, "1", "Multiplies the colour.", NOT_NEGATIVE, ANIMATED),
    KEY(Light, direction, vector3, "[0, -1, 0]", "The way the light travels.", ONLY(AIMED), ANIMATED),
    KEY(Light, position, point, "[0, 0, 0]", "Where it is.", ONLY(PLACED), ANIMATED),
    KEY(Light, on, reference, NULL, "A terrain, from whose surface Y is measured.", ONLY(PLACED)),
    KEY(Light, range, number, "10", "The distance at which it has faded to nothing.", POSITIVE, ONLY(PLACED), ANIMATED),
    KEY(Light, angle, number, "30", "Degrees from the axis to the cone's edge.", ABOVE(0, 180), ONLY(TYPE(LIGHT_SPOT)), ANIMATED),
    KEY(Light, softness, number, "0.2", "The share of the angle that fades.", SHARE, ONLY(TYPE(LIGHT_SPOT)), ANIMATED),
    KEY(Light, shadows, flag, "false", "Whether things block it. At most 4 directional lights and 16 others may have this."),
    KEY(Light, shadow_softness, number, "0", "The light's radius, which blurs a shadow more the further it falls: degrees for a directional light, else metres.", NOT_NEGATIVE, ANIMATED),
    SCHEDULE_KEYS(Light),
    {0},
};
// clang-format on

bool light_has_soft_shadows(const Light *light) {
    return light->shadow_softness > 0 || node_track(&light->node, &light->shadow_softness);
}

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    Light *light = thing;
    light->has_own_color = json_member(json, "color") != NULL;
    if (glms_vec3_norm2(light->direction) == 0 && !node_track(&light->node, &light->direction))
        return report_error(reader->diagnostics, member_place(json, "direction"),
                            "\"direction\" has zero length, so it points nowhere");
    return schedule_check(reader, &light->schedule, json);
}

const Table light_table = {.name = "light",
                           .doc = "An item of `lights`.",
                           .size = sizeof(Light),
                           .fields = fields,
                           .finish = finish};
