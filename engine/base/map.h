// A hash map from runs of bytes to indices. Keys are copied. A zeroed Map is empty.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// An index that refers to nothing.
#define NO_INDEX UINT32_MAX

typedef struct {
    struct MapSlot *slots;
    size_t count, capacity;
    Arena keys;
} Map;

// NO_INDEX when the key is absent.
uint32_t map_find(const Map *map, const void *key, size_t key_size);
// The index that the key already has; a new key is given `index_if_new`.
uint32_t map_intern(Map *map, const void *key, size_t key_size, uint32_t index_if_new);
void map_free(Map *map);
