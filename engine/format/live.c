#include "format/live.h"

#include "format/reader.h"
#include "format/track_data.h"

#include <string.h>

Track *live_create(void) {
    Track *track = NEW(Track, 1);
    track->every = NAN;
    track->live = NEW(Live, 1);
    return track;
}

void live_destroy(Track *live) {
    if (!live)
        return;
    ARRAY_FREE(live->live->journal);
    free(live->live);
    free(live);
}

bool address_can_be_live(const Address *address) {
    return address->field->animated && address->field->kind->parts > 0 && !address->field->most &&
           !address->is_fixed;
}

Track *address_live_track(const Address *address) {
    const Track *track = node_track(address->owner, address->member);
    return track && track->live && track->live->member == address->member ? track->live->track
                                                                          : NULL;
}

void live_attach(Track *live, const Address *address, Arena *arena, bool keep_changes) {
    Live *state = live->live;
    state->track = live;
    state->member = address->member;
    state->is_set &= keep_changes && live->field == address->field;
    live->field = address->field;
    if (!keep_changes)
        live_clear_journal(live);
    if (state->is_set) {
        store_numbers(live->field->kind, state->steady, state->member);
    } else {
        state->authored = node_track(address->owner, address->member);
        load_numbers(live->field->kind, address->member, state->steady);
    }
    node_remove_track(address->owner, live->field->offset, arena);
    live->next = address->owner->tracks;
    address->owner->tracks = live;
}

bool live_accepts(const Track *live, const double parts[3]) {
    const Field *field = live->field;
    bool valid = !field->kind->ordered || parts[0] <= parts[1];
    for (int i = 0; i < field->kind->parts; i++)
        valid &= field_allows(field, parts[i]);
    return valid;
}

void live_set(Track *live, const double parts[3]) {
    Live *state = live->live;
    memcpy(state->steady, parts, (size_t)live->field->kind->parts * sizeof *parts);
    state->authored = NULL;
    state->is_set = true;
    state->journal.count = 0;
}

void live_record(Track *live, double time, double over, const double parts[3]) {
    dvec3 now = track_value(live, time);
    Live *state = live->live;
    while (state->journal.count > 0 && state->journal.items[state->journal.count - 1].time > time)
        state->journal.count--;
    size_t first_changed = MAX(state->journal.count, 1) - 1;
    if (is_given(now.x))
        ARRAY_PUSH(state->journal, (TrackKey){time, {now.x, now.y, now.z}, .ease = EASE_LINEAR});
    TrackKey reached = {is_given(now.x) ? time + over : time, .ease = EASE_STEP};
    memcpy(reached.value, parts, (size_t)live->field->kind->parts * sizeof *parts);
    ARRAY_PUSH(state->journal, reached);
    track_sum_areas(state->journal.items + first_changed, state->journal.count - first_changed);
}

dvec3 live_destination(const Track *live, double time) {
    size_t count = live->live->journal.count;
    return track_value(live, count > 0 ? live->live->journal.items[count - 1].time : time);
}

void live_clear_journal(Track *live) {
    live->live->journal.count = 0;
}

double live_next_change(const Track *live, double time) {
    const TrackKey *keys = live->live->journal.items;
    size_t next = live->live->journal.count;
    while (next > 0 && keys[next - 1].time > time + SAME_TIME)
        next--;
    return next < live->live->journal.count ? keys[next].time : INFINITY;
}

bool node_is_live(const Node *node) {
    for (const Track *track = node->tracks; track; track = track->next)
        if (track->live)
            return true;
    return false;
}
