// OpenGL objects that are slow to make, kept under keys that say what they were made from. A
// renderer lasts only as long as its world; the next one finds here whatever has not changed.
//
// A key names an asset by its identity (base/identity.h), never by its address.
#pragma once

#include "base/array.h"
#include "base/map.h"

#include <glad/gl.h>

typedef enum {
    KEPT_PROGRAM,
    KEPT_MESH,
    KEPT_IMAGE,
    KEPT_PATTERN,
    KEPT_TERRAIN_MAP,
    KEPT_SKYBOX,
    KEPT_SKY_LIGHT,
    KEPT_ATMOSPHERE,
    KEPT_CLOUD_MAP,
    KEPT_KINDS,
} KeptKind;

// All zeroes at first. Whoever finds it so makes the objects, and the store deletes them.
typedef struct {
    GLuint program, framebuffer, buffers[2], textures[3];
    uint64_t contents; // for objects that are redrawn: a hash of what they hold now
} Kept;

void kept_delete(const Kept *kept);

// A zeroed Store is empty.
typedef struct {
    Map index_of_key[KEPT_KINDS];
    ARRAY(struct StoreEntry *) entries;
    uint64_t leases_ended;
} Store;

// What one renderer has used, which stays until the lease ends.
typedef struct Lease Lease;

Lease *lease_begin(Store *store);
Kept *lease_find(Lease *lease, KeptKind kind, const void *key, size_t key_size);
// Deletes what no other lease holds. NULL does nothing.
void lease_end(Lease *lease);

// Without a lease, for what is small and comes and goes: it stays until several leases have ended
// with nobody asking for it.
Kept *store_find(Store *store, KeptKind kind, const void *key, size_t key_size);
void store_free(Store *store);
