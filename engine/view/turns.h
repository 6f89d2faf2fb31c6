// The order of all that blends, from far to near: a draw list's transparent instances, emitters,
// and whatever else is drawn between them. Things that have the same turn can share a draw.
#pragma once

#include "view/draw_list.h"

typedef uint64_t Turn;

#define NO_TURN UINT64_MAX // later than any other

typedef struct {
    const DrawList *list;
    const View *view;
    ARRAY(float) emitters; // their sorting distances, the farthest first
} Turns;

// For something at `center`, from the eye.
Turn turn_at(const Turns *turns, vec3s center);
Turn turn_of_emitter(const Turns *turns, size_t index);
// How many of the list's instances are drawn before it.
size_t instances_before(Turn turn);
