// When an object, light, camera or effect is on.
#pragma once

#include "base/arena.h"
#include "format/node.h"

typedef struct Address Address;

// Stands in for `enabled` where events set that. The thing is then built like any that is enabled.
typedef struct {
    Node node;
    double on; // 0 or 1; it has a live track
} Switch;

typedef struct {
    double during[2]; // may be not given
    double every;     // may be not given
    bool enabled;
    Switch *switched; // may be NULL
} Schedule;

bool schedule_is_on(const Schedule *schedule, double time);
// When that next changes, after `time`; infinite if it never does.
double schedule_next_change(const Schedule *schedule, double time);

// What `enabled` is at that time.
bool schedule_is_enabled(const Schedule *schedule, double time);
// The schedule whose `enabled` the address is of, or NULL.
Schedule *schedule_enabled_at(const Address *address);
// Gives it a switch if it has none, and returns the address of that one's number.
Address schedule_switch(Schedule *schedule, Arena *arena);
