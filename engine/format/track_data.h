// What a track holds, for the code that reads one and the code that plays it.
#pragma once

#include "base/arena.h"
#include "format/field.h"
#include "format/track.h"

typedef enum { EASE_LINEAR, EASE_STEP, EASE_SMOOTH, EASE_SPLINE } Ease;

typedef struct {
    double time;
    double value[3];
    Ease ease;      // from here to the next key
    double area[3]; // under the track, from the first key to this one
} TrackKey;

// What a live track holds in place of keys of its own.
typedef struct {
    Track *track;
    void *member;
    const Track *authored; // plays until the journal begins; NULL if the value was still
    double steady[3];      // is the value until then, if there is none
    bool is_set;           // `steady` is not the file's
    ARRAY(TrackKey) journal;
} Live;

struct Track {
    const Track *next;  // of the same node
    const Field *field; // says which member this moves, and within what range
    const TrackKey *keys;
    size_t key_count;
    double every; // may be not given
    bool mirror;
    Live *live; // NULL for a track from the file; see format/live.h
};

extern const Table track_table;

// Fills in each key's `area`.
void track_sum_areas(TrackKey *keys, size_t count);
// Leaves the old list as it is, since a prefab and its other users share it.
void node_remove_track(Node *node, size_t member_offset, Arena *arena);
