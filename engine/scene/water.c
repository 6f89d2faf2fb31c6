#include "scene/tables.h"

// clang-format off
static const Field fields[] = {
    KEY(Water, size, vector2, "[100, 100]", "Along X and Z.", POSITIVE),
    KEY(Water, depth, number, "100", "How far down it reaches; a camera lower than that is not in it.", POSITIVE),
    KEY(Water, color, color, "\"#103640\"", "Of deep water in white light; it also tints the shallows.", ANIMATED),
    KEY(Water, clarity, number, "4", "Metres of water that let through 37% of light of its own hue.", WITHIN(0.001, LARGEST_NUMBER), ANIMATED),
    KEY(Water, waves, number, "0.14", "From glass at 0, through a calm lake, to choppy at 1.", WITHIN(0, 3), ANIMATED),
    KEY(Water, wavelength, number, "2", "Of the middling waves; others are up to 8 times longer or shorter.", WITHIN(0.001, 10000)),
    KEY(Water, heading, number, "160", "The way the waves travel, in degrees clockwise from north."),
    KEY(Water, speed, number, "1", "Multiplies the pace of the waves.", WITHIN(0, 1000)),
    KEY(Water, reflection, number, "0.5", "The mirror image's resolution, as a share of the picture's; 0 mirrors only the sky.", SHARE),
    {0},
};
// clang-format on

const Table water_table = {.name = "water", .size = sizeof(Water), .fields = fields};
