// Rules of the form "when this happens, do that".
#pragma once

#include "base/array.h"
#include "format/node.h"

enum { MOST_EVENTS = 4096, MOST_ACTIONS = 256, NO_KEY = 0 };

#define EVENT_STEP (1.0 / 60) // seconds between tests for overlaps and held keys

// Exactly one of key, click, time, meet, part and gone is given.
typedef struct {
    Node node;
    int key; // see key_named
    bool held;
    Reference click, gone;
    double time, every;         // may be not given
    LIST(Reference) meet, part; // two each, or none
} Trigger;

// What is written for a value before its kind is known.
typedef struct {
    double parts[3];
    int count;           // 0 when it is not given
    bool is_named_color; // and so already in linear light
    bool is_flag;        // true or false, held as 1 or 0
    Location where;
} Amount;

// Exactly one of set, spawn, remove and camera is given.
typedef struct {
    Node node;
    Reference set;
    Amount to, by, min, max;
    LIST(Amount) cycle;
    float over;
    Reference spawn, at;
    dvec3 position;
    vec3s velocity;
    double life; // may be not given
    Reference remove, camera;
} Action;

typedef struct {
    Node node;
    const Trigger *when;
    LIST(Action) actions;
    bool once;
    double rest;
} Event;

static inline bool trigger_is_of_pair(const Trigger *trigger) {
    return trigger->meet.count + trigger->part.count > 0;
}

// The first or the second name that it waits for; there may be none.
Reference trigger_name(const Trigger *trigger, int index);

// "Space", "Left", "A" and so on, in any letter case; NO_KEY if events have no such key.
int key_named(const char *name);
