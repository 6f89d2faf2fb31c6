#include "format/live.h"
#include "scene/tables.h"

#include <string.h>

Schedule *schedule_enabled_at(const Address *address) {
    return strcmp(address->field->key, "enabled") == 0 && address->field->kind == &flag_kind
               ? (Schedule *)((char *)address->member - offsetof(Schedule, enabled))
               : NULL;
}

Address schedule_switch(Schedule *schedule, Arena *arena) {
    static const Field field = KEY_AS("enabled", Switch, on, precise, NULL, "", SHARE, ANIMATED);
    if (!schedule->switched)
        schedule->switched = arena_copy(arena, &(Switch){.on = schedule->enabled}, sizeof(Switch));
    schedule->enabled = true;
    return (Address){&schedule->switched->node, &field, .member = &schedule->switched->on};
}

bool schedule_is_enabled(const Schedule *schedule, double time) {
    return schedule->switched ? track_value(schedule->switched->node.tracks, time).x > 0.5
                              : schedule->enabled;
}

bool schedule_is_on(const Schedule *schedule, double time) {
    bool enabled = schedule_is_enabled(schedule, time);
    if (!enabled || !is_given(schedule->during[0]))
        return enabled;
    double elapsed = time + SAME_TIME - schedule->during[0];
    if (is_given(schedule->every))
        elapsed = fmod(elapsed, schedule->every);
    return time + SAME_TIME >= schedule->during[0] &&
           elapsed < schedule->during[1] - schedule->during[0];
}

static double next_timed_change(const Schedule *schedule, double time) {
    double from = schedule->during[0], length = schedule->during[1] - from;
    double elapsed = time + SAME_TIME - from;
    if (!schedule->enabled || !is_given(from))
        return INFINITY;
    if (elapsed < 0)
        return from;
    if (!is_given(schedule->every))
        return elapsed < length ? from + length : INFINITY;
    double into = fmod(elapsed, schedule->every);
    return from + elapsed - into + (into < length ? length : schedule->every);
}

double schedule_next_change(const Schedule *schedule, double time) {
    const Switch *switched = schedule->switched;
    return fmin(next_timed_change(schedule, time),
                switched ? live_next_change(switched->node.tracks, time) : INFINITY);
}

bool schedule_check(Reader *reader, const Schedule *schedule, const cJSON *json) {
    return !is_given(schedule->every) || is_given(schedule->during[0]) ||
           report_error(reader->diagnostics, member_place(json, "every"),
                        "\"every\" needs \"during\", the times that it repeats");
}
