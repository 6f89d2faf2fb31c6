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

bool schedule_check(Reader *reader, const Schedule *schedule, const cJSON *json) {
    return !is_given(schedule->every) || is_given(schedule->during[0]) ||
           report_error(reader->diagnostics, member_place(json, "every"),
                        "\"every\" needs \"during\", the times that it repeats");
}
