// Between two keys every ease is a cubic, so values, areas and bounds all come from the same four
// Bezier control points.
#include "format/reader.h"
#include "format/track_data.h"

#include <string.h>

typedef struct {
    double points[4];
} Cubic;

// Catmull-Rom, weighted by time. The ends, and two keys at one time, have one neighbour.
static double slope_at(const TrackKey *keys, size_t count, size_t index, int part) {
    const TrackKey *key = &keys[index];
    const TrackKey *before = index > 0 && key->time - key[-1].time > SAME_TIME ? key - 1 : key;
    const TrackKey *after =
        index + 1 < count && key[1].time - key->time > SAME_TIME ? key + 1 : key;
    return before == after
               ? 0
               : (after->value[part] - before->value[part]) / (after->time - before->time);
}

static Cubic cubic_after(const TrackKey *keys, size_t count, size_t index, int part) {
    const TrackKey *key = &keys[index];
    double from = key->value[part];
    if (index + 1 == count || key->ease == EASE_STEP)
        return (Cubic){{from, from, from, from}};
    double to = key[1].value[part], third = (key[1].time - key->time) / 3;
    if (key->ease == EASE_SMOOTH)
        return (Cubic){{from, from, to, to}};
    if (key->ease == EASE_LINEAR)
        return (Cubic){{from, from + (to - from) / 3, to - (to - from) / 3, to}};
    return (Cubic){{from, from + third * slope_at(keys, count, index, part),
                    to - third * slope_at(keys, count, index + 1, part), to}};
}

// The polynomial's coefficients, from the constant up.
static Cubic in_powers(Cubic cubic) {
    const double *p = cubic.points;
    return (Cubic){{p[0], 3 * (p[1] - p[0]), 3 * ((p[2] - p[1]) - (p[1] - p[0])),
                    (p[3] - p[0]) - 3 * (p[2] - p[1])}};
}

static double cubic_value(Cubic cubic, double u) {
    const Cubic c = in_powers(cubic);
    return c.points[0] + u * (c.points[1] + u * (c.points[2] + u * c.points[3]));
}

static double cubic_mean_up_to(Cubic cubic, double u) {
    const Cubic c = in_powers(cubic);
    return c.points[0] + u * (c.points[1] / 2 + u * (c.points[2] / 3 + u * c.points[3] / 4));
}

void track_sum_areas(TrackKey *keys, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        for (int part = 0; part < 3; part++)
            keys[i + 1].area[part] =
                keys[i].area[part] + (keys[i + 1].time - keys[i].time) *
                                         cubic_mean_up_to(cubic_after(keys, count, i, part), 1);
}

// The last key that `time` has reached, or else the first, and how far it is to the next.
static size_t find_key(const Track *track, double time, double *share) {
    size_t low = 0, high = track->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (track->keys[middle].time <= time + SAME_TIME)
            low = middle;
        else
            high = middle;
    }
    const TrackKey *key = &track->keys[low];
    bool is_between = low + 1 < track->key_count && time > key->time;
    *share = is_between ? (time - key->time) / (key[1].time - key->time) : 0;
    return low;
}

// The time on the keys' own clock, after `periods` whole repeats.
typedef struct {
    double time, periods;
    bool backwards;
} Phase;

static Phase phase_at(const Track *track, double time) {
    if (!is_given(track->every))
        return (Phase){.time = time};
    double periods = floor((time + SAME_TIME) / track->every);
    double into = fmax(time - periods * track->every, 0);
    bool backwards = track->mirror && fmod(periods, 2) != 0;
    return (Phase){backwards ? track->every - into : into, periods, backwards};
}

// A spline may overshoot, but not out of what the key allows.
static double keep_in_range(const Field *field, double value) {
    if (field->kind == &color_kind)
        return fmin(fmax(value, 0), 1);
    if (field->min == field->max)
        return value;
    return fmin(fmax(value, field->above_min ? field->min + 1e-9 : field->min), field->max);
}

bool track_is_live(const Track *track) {
    return track && track->live;
}

bool track_is_authored(const Track *track) {
    return !track->live || (track->live->authored && track_is_authored(track->live->authored));
}

static bool journal_has_begun(const Live *live, double time) {
    return live->journal.count > 0 && live->journal.items[0].time <= time + SAME_TIME;
}

static Track journal_track(const Track *track) {
    return (Track){.field = track->field,
                   .keys = track->live->journal.items,
                   .key_count = track->live->journal.count,
                   .every = NAN};
}

static void parts_at(const Track *track, double time, double parts[3]);

static void live_parts_at(const Track *track, double time, double parts[3]) {
    const Live *live = track->live;
    if (journal_has_begun(live, time)) {
        Track journal = journal_track(track);
        parts_at(&journal, time, parts);
    } else if (live->authored) {
        parts_at(live->authored, time, parts);
    } else {
        memcpy(parts, live->steady, sizeof live->steady);
    }
}

static void parts_at(const Track *track, double time, double parts[3]) {
    if (track->live) {
        live_parts_at(track, time, parts);
        return;
    }
    double share;
    size_t index = find_key(track, phase_at(track, time).time, &share);
    for (int part = 0; part < MIN(track->field->kind->parts, 3); part++)
        parts[part] = keep_in_range(
            track->field,
            cubic_value(cubic_after(track->keys, track->key_count, index, part), share));
}

dvec3 track_value(const Track *track, double time) {
    double parts[3] = {0};
    parts_at(track, time, parts);
    return (dvec3){parts[0], parts[1], parts[2]};
}

// From the first key to `time`, on the keys' own clock.
static dvec3 area_up_to(const Track *track, double time) {
    double share, area[3];
    size_t index = find_key(track, time, &share);
    const TrackKey *key = &track->keys[index];
    for (int part = 0; part < 3; part++) {
        Cubic cubic = cubic_after(track->keys, track->key_count, index, part);
        area[part] = key->area[part] + (time - key->time) * cubic_mean_up_to(cubic, share);
    }
    return (dvec3){area[0], area[1], area[2]};
}

static dvec3 live_integral(const Track *track, double time) {
    const Live *live = track->live;
    bool has_begun = journal_has_begun(live, time);
    double until = has_begun ? live->journal.items[0].time : time;
    dvec3 before =
        live->authored
            ? track_integral(live->authored, until)
            : dvec3_scale((dvec3){live->steady[0], live->steady[1], live->steady[2]}, until);
    Track journal = journal_track(track);
    return has_begun ? dvec3_add(before, area_up_to(&journal, time)) : before;
}

dvec3 track_integral(const Track *track, double time) {
    if (track->live)
        return live_integral(track, time);
    Phase phase = phase_at(track, time);
    dvec3 start = area_up_to(track, 0), partial = dvec3_sub(area_up_to(track, phase.time), start);
    if (!is_given(track->every))
        return partial;
    dvec3 period = dvec3_sub(area_up_to(track, track->every), start);
    return dvec3_add(dvec3_scale(period, phase.periods),
                     phase.backwards ? dvec3_sub(period, partial) : partial);
}

void track_bounds(const Track *track, dvec3 *lowest, dvec3 *highest) {
    if (track->live) {
        *lowest = *highest = track_value(track, 0);
        return;
    }
    double low[3] = {0}, high[3] = {0};
    for (int part = 0; part < MIN(track->field->kind->parts, 3); part++) {
        low[part] = high[part] = track->keys[0].value[part];
        for (size_t i = 0; i < track->key_count; i++) {
            Cubic cubic = cubic_after(track->keys, track->key_count, i, part);
            for (int point = 0; point < 4; point++) {
                double value = keep_in_range(track->field, cubic.points[point]);
                low[part] = fmin(low[part], value);
                high[part] = fmax(high[part], value);
            }
        }
    }
    *lowest = (dvec3){low[0], low[1], low[2]};
    *highest = (dvec3){high[0], high[1], high[2]};
}

void node_animate(Node *node, double time) {
    for (const Track *track = node->tracks; track; track = track->next) {
        double parts[3] = {0};
        parts_at(track, time, parts);
        store_numbers(track->field->kind, parts, (char *)node + track->field->offset);
    }
}

size_t node_track_count(const Node *node) {
    size_t count = 0;
    for (const Track *track = node->tracks; track; track = track->next)
        count++;
    return count;
}

const Track *node_track(const Node *node, const void *member) {
    const Track *track = node->tracks;
    while (track && (const char *)node + track->field->offset != member)
        track = track->next;
    return track;
}

void node_remove_track(Node *node, size_t member_offset, Arena *arena) {
    const Track *removed = node_track(node, (char *)node + member_offset), *track = node->tracks;
    if (!removed)
        return;
    for (node->tracks = removed->next; track != removed; track = track->next) {
        Track *copy = arena_copy(arena, track, sizeof *track); // a live one shares its `live`
        copy->next = node->tracks;
        node->tracks = copy;
    }
}
