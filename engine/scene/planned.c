// The parts of the format that do not work yet, and are refused with a message that says so.
#include "scene/tables.h"

const Planned planned_features[] = {
    {0},
};
