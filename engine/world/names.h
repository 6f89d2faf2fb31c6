// Finds what a name, a parent/child path or name/3 stands for. The index has an entry for each
// named item, not for each of its copies, and is made only when something is looked up.
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "world/tree.h"

// The way down from the top of the scene to one copy of an item.
typedef struct {
    struct {
        Item item;
        size_t copy;
    } steps[DEEPEST_NESTING + 2];
    int length;
} Route;

typedef enum { WANT_ANYTHING, WANT_OBJECT, WANT_TERRAIN } Wanted;

// Start with {.scene = scene}.
typedef struct {
    const Scene *scene;
    bool is_indexed;
    int failures;
    ARRAY(struct NameEntry) entries;
    Map chain_of_key;       // by owner and name
    ARRAY(uint32_t) chains; // the latest entry of each
    Text key;
} Names;

// False after reporting why.
bool names_resolve(Names *names, Reference reference, Wanted wanted, Route *route,
                   Diagnostics *diagnostics);
void names_free(Names *names);

Lineage route_lineage(const Route *route);
