#include "asset/model_store.h"

#include "asset/motion/motion.h"

ModelStore *model_store_create(void) {
    ModelStore *store = NEW(ModelStore, 1);
    store->model.bounds = EMPTY_BOX;
    return store;
}

void model_store_add_part(ModelStore *store, ModelPart part) {
    ARRAY_PUSH(store->parts, part);
    store->model.parts.items = store->parts.items;
    store->model.parts.count = store->parts.count;
    // Most copies of a mesh lie well inside the rest, and their vertices need not be looked at.
    Box *bounds = &store->model.bounds;
    Box loose = box_union(*bounds, box_transformed(part.mesh->bounds, &part.transform, (dvec3){0}));
    if (!glms_vec3_eqv(loose.min, bounds->min) || !glms_vec3_eqv(loose.max, bounds->max))
        *bounds = box_union(*bounds, mesh_exact_bounds(part.mesh, &part.transform));
}

void model_store_destroy(void *store) {
    ModelStore *owned = store;
    FOR_EACH (mesh, owned->meshes)
        mesh_destroy(*mesh);
    ARRAY_FREE(owned->meshes);
    ARRAY_FREE(owned->parts);
    motion_destroy(owned->motion);
    arena_free(&owned->arena);
    free(owned);
}
