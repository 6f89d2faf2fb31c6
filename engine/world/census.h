// Counts what a scene would expand to, in time that grows only with the size of its file.
#pragma once

#include "world/tree.h"
#include "world/world.h"

// Doubles, so that nothing overflows.
typedef struct {
    double waters;
    double objects, lights, cameras, particles, instances, bytes;
    int depth;
} Tally;

// An object with a file or a generator behind it.
typedef struct {
    const Object *object;
    Lineage lineage;
} Loadable;

typedef struct {
    Tally total;
    ARRAY(Loadable) loadables;     // each model file once
    ARRAY(const Camera *) chasers; // the chase cameras
} Census;

// False after reporting which limit is passed. With `weighs_models`, model files are loaded to
// count their parts; otherwise each counts as one.
bool census_take(Census *census, const Scene *scene, const Loader *loader, bool weighs_models);
void census_free(Census *census);
