#include "gpu/store.h"

#include <string.h>

enum { LEASES_OF_GRACE = 16 };

typedef struct StoreEntry {
    Kept kept;
    size_t holders;
    uint64_t stays_until; // so many leases have ended
    KeptKind kind;
    size_t key_size;
    char key[];
} StoreEntry;

struct Lease {
    Store *store;
    Map index_of_key[KEPT_KINDS];
    ARRAY(StoreEntry *) held;
};

static StoreEntry *find_entry(Store *store, KeptKind kind, const void *key, size_t key_size) {
    uint32_t index =
        map_intern(&store->index_of_key[kind], key, key_size, (uint32_t)store->entries.count);
    if (index == store->entries.count) {
        StoreEntry *entry = (StoreEntry *)NEW(char, sizeof(StoreEntry) + key_size);
        entry->kind = kind;
        entry->key_size = key_size;
        memcpy(entry->key, key, key_size);
        ARRAY_PUSH(store->entries, entry);
    }
    return store->entries.items[index];
}

void kept_delete(const Kept *kept) {
    glDeleteProgram(kept->program);
    glDeleteFramebuffers(1, &kept->framebuffer);
    glDeleteBuffers(COUNT_OF(kept->buffers), kept->buffers);
    glDeleteTextures(COUNT_OF(kept->textures), kept->textures);
}

static void delete_entry(StoreEntry *entry) {
    kept_delete(&entry->kept);
    free(entry);
}

static void free_maps(Map maps[KEPT_KINDS]) {
    for (int kind = 0; kind < KEPT_KINDS; kind++)
        map_free(&maps[kind]);
}

static void delete_unwanted(Store *store) {
    free_maps(store->index_of_key);
    uint32_t count = 0;
    FOR_EACH (item, store->entries) {
        StoreEntry *entry = *item;
        if (entry->holders == 0 && entry->stays_until <= store->leases_ended) {
            delete_entry(entry);
            continue;
        }
        map_intern(&store->index_of_key[entry->kind], entry->key, entry->key_size, count);
        store->entries.items[count++] = entry;
    }
    store->entries.count = count;
}

Kept *store_find(Store *store, KeptKind kind, const void *key, size_t key_size) {
    StoreEntry *entry = find_entry(store, kind, key, key_size);
    entry->stays_until = store->leases_ended + LEASES_OF_GRACE;
    return &entry->kept;
}

void store_free(Store *store) {
    FOR_EACH (entry, store->entries)
        delete_entry(*entry);
    ARRAY_FREE(store->entries);
    free_maps(store->index_of_key);
}

Lease *lease_begin(Store *store) {
    Lease *lease = NEW(Lease, 1);
    lease->store = store;
    return lease;
}

Kept *lease_find(Lease *lease, KeptKind kind, const void *key, size_t key_size) {
    uint32_t index =
        map_intern(&lease->index_of_key[kind], key, key_size, (uint32_t)lease->held.count);
    if (index == lease->held.count) {
        StoreEntry *entry = find_entry(lease->store, kind, key, key_size);
        entry->holders++;
        ARRAY_PUSH(lease->held, entry);
    }
    return &lease->held.items[index]->kept;
}

void lease_end(Lease *lease) {
    if (!lease)
        return;
    FOR_EACH (entry, lease->held)
        (*entry)->holders--;
    lease->store->leases_ended++;
    delete_unwanted(lease->store);
    ARRAY_FREE(lease->held);
    free_maps(lease->index_of_key);
    free(lease);
}
