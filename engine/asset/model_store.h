// A model together with the memory behind it, for the code that builds models.
#pragma once

#include "asset/model.h"

typedef struct {
    Model model; // first, so that a ModelStore is also the asset that callers see
    ARRAY(ModelPart) parts;
    ARRAY(Mesh *) meshes;
    struct ModelMotion *motion; // NULL unless it was imported to be played
    Arena arena;                // materials and their textures
} ModelStore;

ModelStore *model_store_create(void);
// The part's mesh is one of `store->meshes`.
void model_store_add_part(ModelStore *store, ModelPart part);
void model_store_destroy(void *store);
