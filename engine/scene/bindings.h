// The values of a scene that are live, known by their paths so that they outlast a reload.
#pragma once

#include "format/live.h"
#include "scene/scene.h"

typedef struct {
    const char *path;
    Track *track;
    const Field *field; // NULL while the scene has no such value
} Binding;

// A zeroed one is empty. A scene that has its tracks must be destroyed first.
typedef struct {
    ARRAY(Binding) items;
    Map index_of_track;
    Arena paths;
} Bindings;

// The value's index in `items`, which is new unless it was bound before; NO_INDEX after an error.
// A world must be built again before it follows a new one.
uint32_t bindings_add(Bindings *bindings, Scene *scene, Reference path, Diagnostics *diagnostics);
// For an address that can be live, and was found TO_WRITE.
uint32_t bindings_add_at(Bindings *bindings, Scene *scene, Reference path, Address address);
// Moves them all to another reading of the scene. What was set through them is kept, unless it lies
// under the path `replaced`; the empty path is above them all, and NULL above none.
void bindings_move(Bindings *bindings, Scene *scene, const char *replaced);
void bindings_free(Bindings *bindings);
