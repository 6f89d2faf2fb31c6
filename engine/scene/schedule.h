// When an object, light, camera or effect is on.
#pragma once

#include <stdbool.h>

typedef struct {
    double during[2]; // may be not given
    double every;     // may be not given
    bool enabled;
} Schedule;

bool schedule_is_on(const Schedule *schedule, double time);
// When that next changes, after `time`; infinite if it never does.
double schedule_next_change(const Schedule *schedule, double time);
