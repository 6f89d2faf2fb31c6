#include "asset/assets.h"

#include "base/array.h"
#include "base/file.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/span.h"

#include <stdatomic.h>
#include <string.h>

typedef struct AssetEntry {
    void *asset;
    void (*destroy)(void *asset);
    atomic_size_t *owners; // how many caches have it
    ARRAY(uint8_t) key;
    ARRAY(FileUse) files;             // those it was made from, and perhaps others read meanwhile
    ARRAY(struct AssetEntry *) parts; // the assets that it points to
    Arena paths;
    struct AssetEntry *copy; // while the cache is being shared
    bool finished;
    bool stale; // kept alive for the scene that has it, but never handed out again
    bool in_this_load, in_scene;
} AssetEntry;

struct Assets {
    Lock lock;
    Map entry_of_key;
    ARRAY(AssetEntry *) entries;
    ARRAY(uint8_t) full_key;
};

Assets *assets_create(void) {
    Assets *assets = NEW(Assets, 1);
    lock_create(&assets->lock);
    return assets;
}

static void destroy_entry(AssetEntry *entry) {
    if (atomic_fetch_sub(entry->owners, 1) == 1) {
        if (entry->asset)
            entry->destroy(entry->asset);
        free(entry->owners);
    }
    ARRAY_FREE(entry->key);
    ARRAY_FREE(entry->files);
    ARRAY_FREE(entry->parts);
    arena_free(&entry->paths);
    free(entry);
}

void assets_destroy(Assets *assets) {
    if (!assets)
        return;
    FOR_EACH (entry, assets->entries)
        destroy_entry(*entry);
    ARRAY_FREE(assets->entries);
    ARRAY_FREE(assets->full_key);
    map_free(&assets->entry_of_key);
    lock_destroy(&assets->lock);
    free(assets);
}

static uint32_t intern_key(Assets *assets, const Recipe *recipe) {
    ARRAY_RESIZE(assets->full_key, sizeof recipe->make + recipe->key_size);
    memcpy(assets->full_key.items, &recipe->make, sizeof recipe->make);
    memcpy(assets->full_key.items + sizeof recipe->make, recipe->key, recipe->key_size);
    return map_intern(&assets->entry_of_key, assets->full_key.items, assets->full_key.count,
                      (uint32_t)assets->entries.count);
}

static AssetEntry *add_entry(Assets *assets, const uint8_t *key, size_t key_size) {
    AssetEntry *entry = NEW(AssetEntry, 1);
    ARRAY_RESIZE(entry->key, key_size);
    memcpy(entry->key.items, key, key_size);
    ARRAY_PUSH(assets->entries, entry);
    return entry;
}

static void add_file(AssetEntry *entry, FileUse file) {
    ARRAY_PUSH(entry->files, (FileUse){arena_copy_text(&entry->paths, file.path), file.stamp});
}

// Unlocks the cache while it works.
static void make_entry(const Loader *loader, const Recipe *recipe) {
    Assets *assets = loader->assets;
    AssetEntry *entry = add_entry(assets, assets->full_key.items, assets->full_key.count);
    entry->owners = NEW(atomic_size_t, 1);
    *entry->owners = 1;
    entry->in_this_load = true;
    lock_release(&assets->lock);

    Diagnostics *diagnostics = loader->diagnostics;
    size_t first_file = diagnostics_file_count(diagnostics);
    size_t problems = diagnostics_report_count(diagnostics);
    Loader for_parts = *loader;
    for_parts.making = entry;
    OpenSpan span = span_begin(recipe->name ? loader->observer : NULL, recipe->name, recipe->file);
    entry->asset = recipe->make(&for_parts, recipe->request);
    span_end(&span);
    entry->destroy = recipe->destroy;
    for (size_t i = first_file; i < diagnostics_file_count(diagnostics); i++)
        add_file(entry, diagnostics_file(diagnostics, i));

    lock_take(&assets->lock);
    // One that had something to say is made again by the next load, so that it says it again.
    entry->stale =
        recipe->lasts_one_load || !entry->asset || diagnostics_report_count(diagnostics) > problems;
    entry->finished = true;
    lock_announce_change(&assets->lock);
}

static void take_into_load(AssetEntry *entry, Diagnostics *diagnostics) {
    if (entry->in_this_load)
        return;
    entry->in_this_load = true;
    FOR_EACH (file, entry->files)
        diagnostics_note_file(diagnostics, *file);
    FOR_EACH (part, entry->parts)
        take_into_load(*part, diagnostics);
}

const void *assets_get(const Loader *loader, const Recipe *recipe) {
    Assets *assets = loader->assets;
    lock_take(&assets->lock);
    uint32_t index = intern_key(assets, recipe);
    if (index == assets->entries.count)
        make_entry(loader, recipe);
    AssetEntry *entry = assets->entries.items[index];
    while (!entry->finished)
        lock_await_change(&assets->lock);
    take_into_load(entry, loader->diagnostics);
    if (loader->making)
        ARRAY_PUSH(loader->making->parts, entry);
    lock_release(&assets->lock);
    return entry->asset;
}

static bool has_stale_part(const AssetEntry *entry) {
    bool stale = entry->stale;
    FOR_EACH (part, entry->parts)
        stale = stale || has_stale_part(*part);
    return stale;
}

Assets *assets_share(Assets *assets) {
    Assets *shared = assets_create();
    lock_take(&assets->lock);
    FOR_EACH (item, assets->entries) {
        AssetEntry *entry = *item;
        entry->copy = NULL;
        if (!entry->finished || has_stale_part(entry))
            continue;
        AssetEntry *copy = entry->copy = add_entry(shared, entry->key.items, entry->key.count);
        copy->asset = entry->asset;
        copy->destroy = entry->destroy;
        copy->owners = entry->owners;
        copy->finished = true;
        atomic_fetch_add(copy->owners, 1);
        FOR_EACH (file, entry->files)
            add_file(copy, *file);
    }
    FOR_EACH (entry, assets->entries)
        if ((*entry)->copy)
            FOR_EACH (part, (*entry)->parts)
                ARRAY_PUSH((*entry)->copy->parts, (*part)->copy);
    lock_release(&assets->lock);
    return shared;
}

void assets_begin_load(Assets *assets) {
    lock_take(&assets->lock);
    FOR_EACH (entry, assets->entries) {
        (*entry)->in_this_load = false;
        FOR_EACH (file, (*entry)->files)
            (*entry)->stale = (*entry)->stale || file_stamp(file->path) != file->stamp;
    }
    map_free(&assets->entry_of_key);
    for (uint32_t i = 0; i < assets->entries.count; i++) {
        const AssetEntry *entry = assets->entries.items[i];
        if (!has_stale_part(entry))
            map_intern(&assets->entry_of_key, entry->key.items, entry->key.count, i);
    }
    lock_release(&assets->lock);
}

void assets_end_load(Assets *assets, LoadOutcome outcome) {
    lock_take(&assets->lock);
    size_t kept = 0;
    FOR_EACH (item, assets->entries) {
        AssetEntry *entry = *item;
        if (outcome != LOAD_FAILED)
            entry->in_scene = entry->in_this_load || (entry->in_scene && outcome == LOAD_ADDED);
        if (entry->in_scene || entry->in_this_load)
            assets->entries.items[kept++] = entry;
        else
            destroy_entry(entry);
    }
    assets->entries.count = kept;
    map_free(&assets->entry_of_key);
    lock_release(&assets->lock);
}
