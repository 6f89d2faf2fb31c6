// Owns meshes, images and heightmaps, so that each is made once however many objects use it.
#pragma once

#include "base/diagnostics.h"
#include "base/workers.h"

typedef struct Assets Assets;

// What loading an asset needs. Several threads may load through one Loader at once.
typedef struct {
    Assets *assets;
    Workers *workers; // may be NULL
    Diagnostics *diagnostics;
} Loader;

// How to make one asset, and to release it. `make` reports why it returns NULL.
typedef struct {
    const void *key; // bytes that tell this asset from the others with the same `make`
    size_t key_size;
    void *(*make)(const Loader *loader, const void *request);
    const void *request;
    void (*destroy)(void *asset);
} Recipe;

Assets *assets_create(void);
void assets_destroy(Assets *assets);

// The asset, made now unless it was asked for before. NULL if it could not be made.
const void *assets_get(const Loader *loader, const Recipe *recipe);
