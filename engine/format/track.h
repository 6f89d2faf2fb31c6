// Values that change with time.
#pragma once

#include "format/node.h"

#define SAME_TIME 1e-6 // seconds: times closer than this are equal

// Sets every animated member of the struct that `node` starts to its value at `time`. The scene
// itself never changes, so call it on a copy:
//     Light now = *light;
//     node_animate(&now.node, time);
void node_animate(Node *node, double time);

// The track of one member of the struct that `node` starts, or NULL if that member is still.
const Track *node_track(const Node *node, const void *member);
size_t node_track_count(const Node *node);

// Whether it may take any value at any moment, whatever track_bounds says; NULL does not.
bool track_is_live(const Track *track);
// Whether the file's own keys still play in it.
bool track_is_authored(const Track *track);

// In the values below, a number is in x and a two-part vector in x and y.
dvec3 track_value(const Track *track, double time);
// The area under the track from time 0 to `time`, which turns a changing `spin` into an angle.
dvec3 track_integral(const Track *track, double time);
// Limits that the track keeps within at all times, a spline's overshoot included.
void track_bounds(const Track *track, dvec3 *lowest, dvec3 *highest);
