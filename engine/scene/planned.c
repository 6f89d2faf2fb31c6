// The parts of the format that do not work yet, and are refused with a message that says so.
#include "scene/tables.h"

const Planned planned_features[] = {
    {"scene", NULL, "events"},
    {"quality", "antialias", "fxaa"},
    {"object", "type", "lines grid text"},
    {"object", NULL, "animation speed"},
    {"material", NULL, "shader uniforms"},
    {"texture", NULL, "camera"},
    {"effect", "type", "ssao depth_of_field motion_blur night_vision vignette blur sharpen"},
    {"effect", "type", "edges pixelate grade custom"},
    {0},
};
