#include "scene/bindings.h"

#include <string.h>

// A texture that is copied on the way needs its images loaded like any other.
static Address find_to_write(Scene *scene, Reference path) {
    Address address = address_find(scene->directory, path, TO_WRITE, NULL);
    FOR_EACH (texture, scene->directory->collected)
        ARRAY_PUSH(scene->textures, *texture);
    scene->directory->collected.count = 0;
    return address;
}

uint32_t bindings_add(Bindings *bindings, Scene *scene, Reference path, Diagnostics *diagnostics) {
    Address address = address_find(scene->directory, path, TO_READ, diagnostics);
    if (!address.field)
        return NO_INDEX;
    if (!address_can_be_live(&address)) {
        report_error(diagnostics, path.where,
                     "\"%.200s\" cannot be changed while the scene runs, as it cannot be animated",
                     path.name);
        return NO_INDEX;
    }
    return bindings_add_at(bindings, scene, path, find_to_write(scene, path));
}

uint32_t bindings_add_at(Bindings *bindings, Scene *scene, Reference path, Address address) {
    Track *track = address_live_track(&address);
    // One of somebody else's stays, under the new one, as an animation from the file would.
    if (!track || map_find(&bindings->index_of_track, &track, sizeof track) == NO_INDEX) {
        track = live_create();
        live_attach(track, &address, &scene->arena, false);
        ARRAY_PUSH(bindings->items,
                   (Binding){arena_copy_text(&bindings->paths, path.name), track, address.field});
    }
    return map_intern(&bindings->index_of_track, &track, sizeof track,
                      (uint32_t)bindings->items.count - 1);
}

// Either holds the other, as "fog" does "fog.color", which does "fog.color.1".
static bool paths_overlap(const char *a, const char *b) {
    size_t shared = MIN(strlen(a), strlen(b));
    bool ends_at_a_step =
        shared == 0 || ((!a[shared] || a[shared] == '.') && (!b[shared] || b[shared] == '.'));
    return ends_at_a_step && strncmp(a, b, shared) == 0;
}

void bindings_move(Bindings *bindings, Scene *scene, const char *replaced) {
    FOR_EACH (binding, bindings->items) {
        Address address = find_to_write(scene, (Reference){.name = binding->path});
        bool can_be_live = address.field && address_can_be_live(&address);
        Track *present = can_be_live ? address_live_track(&address) : NULL;
        bool exists = can_be_live &&
                      map_find(&bindings->index_of_track, &present, sizeof present) == NO_INDEX;
        binding->field = exists ? address.field : NULL;
        if (exists)
            live_attach(binding->track, &address, &scene->arena,
                        !replaced || !paths_overlap(binding->path, replaced));
    }
}

void bindings_free(Bindings *bindings) {
    FOR_EACH (binding, bindings->items)
        live_destroy(binding->track);
    ARRAY_FREE(bindings->items);
    map_free(&bindings->index_of_track);
    arena_free(&bindings->paths);
}
