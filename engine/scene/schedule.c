#include "scene/tables.h"

bool schedule_is_on(const Schedule *schedule, double time) {
    if (!schedule->enabled || !is_given(schedule->during[0]))
        return schedule->enabled;
    double elapsed = time + SAME_TIME - schedule->during[0];
    if (is_given(schedule->every))
        elapsed = fmod(elapsed, schedule->every);
    return time + SAME_TIME >= schedule->during[0] &&
           elapsed < schedule->during[1] - schedule->during[0];
}

double schedule_next_change(const Schedule *schedule, double time) {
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

bool schedule_check(Reader *reader, const Schedule *schedule, const cJSON *json) {
    return !is_given(schedule->every) || is_given(schedule->during[0]) ||
           report_error(reader->diagnostics, member_place(json, "every"),
                        "\"every\" needs \"during\", the times that it repeats");
}
