// The particles that are alive at one instant, in runs. Each one's place is left to
// shaders/particles/.
#pragma once

#include "view/view.h"

enum { PATH_STEPS = 63 }; // between the places of a moving emitter that are looked up

typedef struct {
    Transform transform;
    float jump; // how far into the step to the next it leaps there; negative if it glides
} PathPoint;

typedef struct {
    vec3s radiance;
    vec3s towards; // shorter than 1 if it comes from several sides
} NearLight;

// Particles of one emitter that were born one after another.
typedef struct {
    const char *name;
    Particles style;  // with its preset, and as its tracks have it now
    uint32_t key;     // picks the random numbers of the oldest
    uint32_t count;   // those that died early among them
    double youngest;  // the age of the last
    double time;      // now
    Transform source; // the emitter, now
    // If it leaves its particles behind: PATH_STEPS + 1 points of `Emissions.paths`, the newest
    // first, at times that are whole numbers of steps, so that no particle shifts as time passes.
    uint32_t path; // else NO_INDEX
    double path_step;
    double path_lead; // how far the first point is in the future
    Box bounds;       // from `source.origin`
    float diameter;   // of the largest particle, in the world
    NearLight light;  // that falls on it besides the scene's
    float setback;    // it is sorted as if it were this much farther away
} Emission;

typedef struct {
    ARRAY(Emission) runs;
    ARRAY(PathPoint) paths;
    size_t alive; // whether in view or not
} Emissions;

// Replaces what `emissions` held with the particles of the world's emitters.
void emissions_gather(Emissions *emissions, Pose *pose);
void emissions_free(Emissions *emissions);

// Adds one particle, just born, for each kind of emitter in the world; see View.rehearses.
void emissions_add_understudies(Emissions *emissions, Pose *pose);

// Adds the particles of an emitter that is still and always on. Give the name, style, time and
// source. They are not counted as `alive`.
void emissions_add(Emissions *emissions, Emission emission, uint64_t seed);
