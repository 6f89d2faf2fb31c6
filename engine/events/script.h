// A scene's events with their names and paths looked up: what must be settled before the world is
// built, since the world gives joints to what may be removed, spawned or set.
#pragma once

#include "scene/bindings.h"

enum { MOST_SPAWNED = 65536 }; // of one prefab at a time

// A copy stays away this long between two spawnings, or what it overlaps would not meet it anew.
#define IDLE_TIME (2 * EVENT_STEP)

// Stand-ins for an index into the scene's cast.
enum { ROLE_A = -1, ROLE_B = -2, ROLE_CAMERA = -3, NO_ROLE = -4 };

typedef struct {
    const Action *action;
    int role;     // what is removed, or spawned
    int at;       // where
    Track *track; // what is set
    const Field *field;
    bool is_switch; // an `enabled`
} Step;

typedef struct {
    const Event *event;
    int roles[2]; // of what meets, parts, is clicked or is gone
    const Step *steps;
} Rule;

// How many idle copies of a prefab the world is to have.
typedef struct {
    const char *prefab;
    int size;
} PoolSize;

// What a host program, or play so far, has asked for beyond the file. It outlasts a reload.
typedef struct {
    ARRAY(const char *) names;
    ARRAY(PoolSize) pools;
    Arena arena;
} Demands;

void demands_free(Demands *demands);
// Gives a copy of the name that lasts as long as the demands.
const char *demand_name(Demands *demands, const char *name);
// False if that many were asked for already.
bool demand_pool(Demands *demands, const char *prefab, int size);

typedef struct {
    ARRAY(Rule) rules;
    Bindings bindings;
} Script;

// Binds what the events set. NULL after reporting why, and the scene is then of no more use.
Script *script_create(Scene *scene, Diagnostics *diagnostics);
// Adds the demands to the scene's cast and pools. Those that it cannot meet are passed over.
void script_meet_demands(Scene *scene, const Demands *demands);
bool script_uses_key(const Script *script, int key);
// Along with its scene.
void script_destroy(Script *script);

// The index in the scene's cast, or NO_ROLE.
int role_named(const Scene *scene, const char *name);
// NULL after reporting why, if there are `diagnostics`.
const Named *prefab_named(const Scene *scene, Reference name, Diagnostics *diagnostics);
// The same, for one that has every key that it needs.
const Named *prefab_to_spawn(const Scene *scene, Reference name, Diagnostics *diagnostics);
// The numbers that a value of this field is held as.
void amount_parts(const Amount *amount, const Field *field, double parts[3]);
