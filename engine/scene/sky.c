#include "scene/tables.h"

#define IMAGE TYPE(SKY_IMAGE)
#define GRADIENT TYPE(SKY_GRADIENT)
#define ATMOSPHERE TYPE(SKY_ATMOSPHERE)

// clang-format off
static const Word types[] = {
    [SKY_IMAGE] = {"image", .doc = "Pictures, from `faces` or `image`.", .example = "'image': 'panorama.jpg', 'rotation': 90"},
    [SKY_GRADIENT] = {"gradient", .doc = "A blend of three colours, with stars.", .example = "'zenith': '#070b28', 'horizon': '#b8608a', 'stars': 0.7"},
    [SKY_ATMOSPHERE] = {"atmosphere", .doc = "Air that follows its sun from noon to night.", .example = "'clouds': 0.4, 'haze': 2"},
    {0},
};

static const Field fields[] = {
    KEY(Sky, type, word, "image", "Where it comes from.", WORDS(types)),
    KEY(Sky, faces, path, NULL, "Six images: right, left, top, bottom, front, back.", LIST_OF(6), ONLY(IMAGE)),
    KEY(Sky, image, path, NULL, "A 2:1 panorama, a cross or a strip.", ONLY(IMAGE)),
    KEY(Sky, rotation, number, "0", "Degrees about Y.", ANIMATED),
    KEY(Sky, intensity, number, "1", "Multiplies its light.", WITHIN(0, 1e6), ANIMATED),
    KEY(Sky, zenith, color, NULL, "Straight up; by default it suits the amount of stars.", ONLY(GRADIENT), ANIMATED),
    KEY(Sky, horizon, color, NULL, "Level with the eye; by default it suits the amount of stars.", ONLY(GRADIENT), ANIMATED),
    KEY(Sky, ground, color, NULL, "Straight down; by default it suits the amount of stars.", ONLY(GRADIENT), ANIMATED),
    KEY(Sky, stars, number, "0", "How starry it is.", SHARE, ONLY(GRADIENT), ANIMATED),
    KEY(Sky, stars, number, "0.7", "How starry its night is.", SHARE, ONLY(ATMOSPHERE), ANIMATED),
    KEY(Sky, clouds, number, "0", "The share of the sky that they cover.", SHARE, ONLY(~IMAGE), ANIMATED),
    KEY(Sky, wind, vector2, "[15, 5]", "How the clouds drift, in metres a second along X and Z.", ONLY(~IMAGE)),
    KEY(Sky, sun, reference, NULL, "A directional light; by default the first.", ONLY(~IMAGE)),
    KEY(Sky, moon, reference, NULL, "A directional light that places the moon, which is otherwise opposite the sun.", ONLY(ATMOSPHERE)),
    KEY(Sky, sun_size, number, "1.6", "Degrees across; 0 hides it.", WITHIN(0, 20), ONLY(ATMOSPHERE), ANIMATED),
    KEY(Sky, moon_size, number, "3", "Degrees across; 0 hides it.", WITHIN(0, 20), ONLY(ATMOSPHERE), ANIMATED),
    KEY(Sky, haze, number, "1", "Dust and damp, which whiten the sky and spread the sun's glow.", WITHIN(0, 20), ONLY(ATMOSPHERE), ANIMATED),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Sky *sky = thing;
    if (sky->type == SKY_IMAGE && !sky->image.path == !sky->faces.items)
        return report_error(reader->diagnostics, json_place(json),
                            "a sky needs exactly one of \"faces\", \"image\" and a \"type\" of "
                            "\"gradient\" or \"atmosphere\"");
    return !sky->faces.items || sky->faces.count == 6 ||
           report_error(reader->diagnostics, member_place(json, "faces"),
                        "\"faces\" must be 6 images: right, left, top, bottom, front, back");
}

const Table sky_table = {.name = "sky",
                         .doc = "The top-level `sky`.",
                         .size = sizeof(Sky),
                         .fields = fields,
                         .finish = finish};
