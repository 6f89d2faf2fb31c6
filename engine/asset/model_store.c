#include "asset/model_store.h"

ModelStore *model_store_create(void) {
    ModelStore *store = NEW(ModelStore, 1);
    store->model.bounds = EMPTY_BOX;
    return store;
}

void model_store_add_part(ModelStore *store, ModelPart part) {
    ARRAY_PUSH(store->parts, part);
    store->model.parts.items = store->parts.items;
    store->model.parts.count = store->parts.count;
    store->model.bounds =
        box_union(store->model.bounds, mesh_exact_bounds(part.mesh, &part.transform));
}

void model_store_destroy(void *store) {
    ModelStore *owned = store;
    FOR_EACH (mesh, owned->meshes)
        mesh_destroy(*mesh);
    ARRAY_FREE(owned->meshes);
    ARRAY_FREE(owned->parts);
    arena_free(&owned->arena);
    free(owned);
}
