// Owns models, images, heightmaps, skies and fonts, so that each is made once however many use it.
#pragma once

#include "base/diagnostics.h"
#include "base/workers.h"
#include "diorama.h"

typedef struct Assets Assets;

// What loading an asset needs. Several threads may load through one Loader at once.
typedef struct {
    Assets *assets;
    Workers *workers; // may be NULL
    Diagnostics *diagnostics;
    struct AssetEntry *making; // the asset that what is loaded now becomes part of; may be NULL
    const DioramaObserver *observer; // may be NULL
    const struct Supplies *supplies; // may be NULL
} Loader;

// How to make one asset, and to release it. `make` reports why it returns NULL.
typedef struct {
    const void *key; // bytes that tell this asset from the others with the same `make`
    size_t key_size;
    void *(*make)(const Loader *loader, const void *request);
    const void *request;
    void (*destroy)(void *asset);
    bool lasts_one_load;     // its key means nothing to another reading of the scene
    const char *name, *file; // for a trace: the work, and what from; either may be NULL
} Recipe;

Assets *assets_create(void);
// Another cache that starts with the same assets, and shares them rather than copying them. Either
// may be destroyed first, and `assets` may be in use on another thread meanwhile.
Assets *assets_share(Assets *assets);
void assets_destroy(Assets *assets);

// The asset, made now unless it was asked for before. NULL if it could not be made.
const void *assets_get(const Loader *loader, const Recipe *recipe);

// For reloading. Between these two calls, an asset is made again if its files have changed.
void assets_begin_load(Assets *assets);

typedef enum {
    LOAD_FAILED,   // the scene from before stays
    LOAD_ADDED,    // it stays, and uses what was loaded too
    LOAD_REPLACED, // it is gone
} LoadOutcome;

// Releases what neither the scene nor this load has.
void assets_end_load(Assets *assets, LoadOutcome outcome);
