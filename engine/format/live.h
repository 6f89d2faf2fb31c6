// Values that change while a scene runs, because a host program, the inspector or an event sets
// them. Such a value has a live track, so that all that knows how to follow an animation follows
// it.
#pragma once

#include "format/address.h"
#include "format/track.h"

// It can be moved to the same value of another reading of the scene. NULL may be destroyed.
Track *live_create(void);
void live_destroy(Track *live);

bool address_can_be_live(const Address *address);
// The live track that the value has already, or NULL.
Track *address_live_track(const Address *address);
// Makes it the value's track. The address was found TO_WRITE. The value stays as it is, its own
// animation included, unless `keep_changes` and the track has been set before.
void live_attach(Track *live, const Address *address, Arena *arena, bool keep_changes);

// In these, numbers are as the scene holds them: a colour is in linear light.

// Whether the key allows them.
bool live_accepts(const Track *live, const double parts[3]);
// At all times, in place of its animation and its journal.
void live_set(Track *live, const double parts[3]);
// Adds to its journal: from `time` on, reached `over` some seconds. Later changes are forgotten.
void live_record(Track *live, double time, double over, const double parts[3]);
// Where its last change leads, or with none, its value at `time`.
dvec3 live_destination(const Track *live, double time);
void live_clear_journal(Track *live);
// The time of the first entry in its journal after `time`; infinite if there is none.
double live_next_change(const Track *live, double time);
// Whether any of its members has a live track.
bool node_is_live(const Node *node);
