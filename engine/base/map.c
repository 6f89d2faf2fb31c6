#include "base/map.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

typedef struct MapSlot {
    const void *key; // NULL in a free slot
    size_t key_size;
    uint32_t hash, index;
} MapSlot;

// The slot that holds the key, or the free one where it belongs.
static MapSlot *probe(const Map *map, const void *key, size_t key_size, uint32_t hash) {
    for (size_t place = hash;; place++) {
        MapSlot *slot = &map->slots[place & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && slot->key_size == key_size &&
                           memcmp(slot->key, key, key_size) == 0))
            return slot;
    }
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = MAX(16, 2 * old.capacity);
    map->slots = NEW(MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const MapSlot *slot = &old.slots[i];
        if (slot->key)
            *probe(map, slot->key, slot->key_size, slot->hash) = *slot;
    }
    free(old.slots);
}

uint32_t map_find(const Map *map, const void *key, size_t key_size) {
    if (map->count == 0)
        return NO_INDEX;
    const MapSlot *slot = probe(map, key, key_size, (uint32_t)hash_bytes(key, key_size));
    return slot->key ? slot->index : NO_INDEX;
}

uint32_t map_intern(Map *map, const void *key, size_t key_size, uint32_t index_if_new) {
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = (uint32_t)hash_bytes(key, key_size);
    MapSlot *slot = probe(map, key, key_size, hash);
    if (!slot->key) {
        *slot = (MapSlot){arena_copy(&map->keys, key, key_size), key_size, hash, index_if_new};
        map->count++;
    }
    return slot->index;
}

void map_free(Map *map) {
    free(map->slots);
    arena_free(&map->keys);
    *map = (Map){0};
}
