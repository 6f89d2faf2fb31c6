// Plays a scene's events from time 0, and writes what they do into the journal and the live tracks.
// Poses read those like any animation, so an earlier time can be drawn again exactly.
#pragma once

#include "events/overlaps.h"
#include "events/script.h"

typedef enum { INPUT_KEY, INPUT_CLICK, INPUT_VIEWER, INPUT_SPAWN, INPUT_REMOVE } InputKind;

// Something that the user or a host program did. None refers to one world, so all can be played
// again in the next.
typedef struct {
    InputKind kind;
    double time;
    int key;
    bool is_down;
    uint64_t identity; // the actor that was clicked
    const char *name;  // the prefab to spawn, or the name to remove; NULL to remove by `serial`
    uint64_t serial;   // tells one of the host's spawns from the others
    uint32_t camera;   // that the user has picked; may be NO_INDEX
    dvec3 position;    // of the spawn, or of the viewer; not given for one who has not moved
    vec3s velocity;
    double life; // may be not given
} Input;

typedef ARRAY(Input) Inputs; // in order of time

// Two actors met or parted.
typedef struct {
    double time;
    const Rule *rule;
    uint32_t actors[2];
} Meeting;

typedef enum {
    PLAY_DONE,
    PLAY_NEEDS_POOL, // `short_role` has too few idle copies: give it more, and play from the start
    PLAY_TOO_LONG,   // more steps or firings than the limits
} PlayOutcome;

enum { MOST_STEPS_AT_ONCE = 60 * 60 * 60, MOST_FIRINGS = 4000000 };

typedef struct {
    bool has_fired;
    double fired_at, next_time;
    SortItems pairs; // that overlapped at the last step
    bool was_present;
    size_t witness; // the member of its role that was last seen to be there
} RuleState;

// Copies that were busy for one spawning are busy for the next at the same time.
typedef struct {
    double time;
    size_t next;
} IdleSearch;

typedef struct {
    const Script *script;
    const World *world;
    Controls *controls;
    Controls *untouched; // what the camera would do without the user
    Journal journal;
    RuleState *states;
    size_t rule_count;
    Overlaps overlaps;
    SortItems pairs;
    ARRAY(Meeting) meetings;
    ARRAY(uint32_t) actor_of_serial;
    IdleSearch *idle_searches; // for each role
    uint64_t held_keys, next_step, firings;
    size_t next_input;
    dvec3 viewer; // may be not given: then where the scene puts the camera
    double played_until;
    int short_role;
    bool needs_steps, watches_viewer;
} Player;

// NULL after reporting a name that stands for nothing. From here on `controls` has its journal.
Player *player_create(const Script *script, const World *world, Controls *controls,
                      Diagnostics *diagnostics);
void player_destroy(Player *player);

// Forgets all that was played.
void player_rewind(Player *player);
// Goes on to `time`, through those of the inputs that it has not had yet.
PlayOutcome player_advance(Player *player, const Inputs *inputs, double time);

// Whether what the host spawned under this number is on stage.
bool player_has_spawn(const Player *player, uint64_t serial, double time);
// The innermost actor that holds the instance and is waited for by a click; else NO_INDEX.
uint32_t player_clickable(const Player *player, uint32_t instance);
