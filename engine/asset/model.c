#include "asset/model.h"

#include "asset/figure_meshes.h"
#include "asset/import/import.h"
#include "asset/motion/performance.h"
#include "asset/primitives.h"
#include "asset/simplify/simplify.h"
#include "asset/supplies.h"
#include "base/random.h"

#include <stdatomic.h>
#include <string.h>

// A capsule's or torus's proportion cannot be had by scaling. It is rounded to this many steps for
// each doubling, so that a crowd of random ones shares a few hundred meshes.
static const float PROPORTION_STEPS = 128;

// A script may write thousands of small meshes, whose levels would take longer to make than they
// are worth. Those that are not repeated get levels only until their triangles add up to the
// allowance.
enum { SMALL_MESH_TRIANGLES = 4000, SMALL_MESH_ALLOWANCE = 30000 };

// Tells one unit mesh from another.
typedef struct {
    int32_t type;
    int32_t detail; // segments or subdivisions
    float proportion;
} UnitShape;

static ModelStore *model_of_mesh(Mesh *mesh) {
    ModelStore *store = model_store_create();
    ARRAY_PUSH(store->meshes, mesh);
    model_store_add_part(store, (ModelPart){.mesh = mesh, .transform = IDENTITY_TRANSFORM});
    return store;
}

static Mesh *unit_mesh(const UnitShape *shape) {
    switch (shape->type) {
    case OBJECT_PLANE:
        return plane_mesh();
    case OBJECT_PYRAMID:
        return pyramid_mesh();
    case OBJECT_TETRAHEDRON:
        return tetrahedron_mesh();
    case OBJECT_SPHERE:
        return sphere_mesh(shape->detail);
    case OBJECT_CYLINDER:
        return cylinder_mesh(shape->detail);
    case OBJECT_CONE:
        return cone_mesh(shape->detail);
    case OBJECT_DISK:
        return disk_mesh(shape->detail);
    case OBJECT_CAPSULE:
        return capsule_mesh(shape->detail, shape->proportion);
    case OBJECT_TORUS:
        return torus_mesh(shape->detail, shape->proportion);
    default:
        return box_mesh();
    }
}

static void *make_primitive(const Loader *loader, const void *shape) {
    (void)loader;
    Mesh *mesh = unit_mesh(shape);
    mesh->is_round = mesh->level_count > 1;
    mesh->is_convex = ((const UnitShape *)shape)->type != OBJECT_TORUS;
    return model_of_mesh(mesh);
}

static float rounded_proportion(float proportion, float least) {
    float steps = roundf(log2f(clamp(proportion, least, 1e6f)) * PROPORTION_STEPS);
    return exp2f(steps / PROPORTION_STEPS);
}

// Fills in the rest of `shape`, and gives the scale that takes it to the primitive's size.
static vec3s reduce_to_unit(const Primitive *primitive, UnitShape *shape) {
    float across = 2 * primitive->radius;
    switch (shape->type) {
    case OBJECT_PLANE:
        return VEC3(primitive->area.x, smaller(primitive->area.x, primitive->area.y),
                    primitive->area.y);
    case OBJECT_TETRAHEDRON:
        return glms_vec3_broadcast(across);
    case OBJECT_SPHERE:
        shape->detail = primitive->subdivisions;
        return glms_vec3_broadcast(across);
    case OBJECT_DISK:
        shape->detail = primitive->segments;
        return glms_vec3_broadcast(across);
    case OBJECT_CYLINDER:
    case OBJECT_CONE:
        shape->detail = primitive->segments;
        return VEC3(across, primitive->height, across);
    case OBJECT_CAPSULE:
        shape->detail = primitive->segments;
        shape->proportion = rounded_proportion(primitive->height / across, 1);
        return VEC3(across, primitive->height / shape->proportion, across);
    case OBJECT_TORUS:
        shape->detail = primitive->segments;
        shape->proportion = rounded_proportion(primitive->thickness / across, 1e-6f);
        across = (across + primitive->thickness) / (1 + shape->proportion);
        return VEC3(across, primitive->thickness / shape->proportion, across);
    default:
        return primitive->size;
    }
}

static ScaledModel scaled_primitive(const Loader *loader, const Object *object) {
    UnitShape shape = {.type = object->type};
    vec3s scale = reduce_to_unit(object->primitive, &shape);
    // A box with no thickness still needs a matrix that can be inverted, for its normals.
    float least = larger(1e-6f * glms_vec3_max(scale), 1e-9f);
    for (int axis = 0; axis < 3; axis++)
        scale.raw[axis] = scale.raw[axis] > 0 ? scale.raw[axis] : least;
    const Recipe recipe = {&shape, sizeof shape,         make_primitive,
                           &shape, .name = "make shape", .destroy = model_store_destroy};
    return (ScaledModel){assets_get(loader, &recipe), scale};
}

static Draft draft_of_triangles(const Triangles *triangles) {
    Draft draft = {.has_uvs = triangles->uvs.count, .has_colors = triangles->colors.count};
    for (size_t i = 0; i < triangles->positions.count; i++) {
        DraftVertex vertex = {.position = triangles->positions.items[i], .color = {1, 1, 1, 1}};
        if (triangles->normals.count)
            vertex.normal = triangles->normals.items[i];
        if (draft.has_uvs)
            vertex.uv = triangles->uvs.items[i];
        if (draft.has_colors)
            memcpy(vertex.color, &triangles->colors.items[i], sizeof(vec3s));
        uint32_t index = draft_add_vertex(&draft, vertex);
        if (triangles->indices.count == 0)
            ARRAY_PUSH(draft.indices, index);
    }
    FOR_EACH (index, triangles->indices)
        ARRAY_PUSH(draft.indices, *index);
    return draft;
}

static void *make_tally(const Loader *loader, const void *request) {
    (void)loader, (void)request;
    return NEW(atomic_size_t, 1);
}

static bool deserves_levels(const Loader *loader, const Object *object, size_t triangle_count) {
    if (object->triangles->is_passing)
        return false;
    if (object->repeat || object->scatter || triangle_count > SMALL_MESH_TRIANGLES)
        return true;
    atomic_size_t *tally = (atomic_size_t *)assets_get(
        loader, &(Recipe){"", 0, make_tally, NULL, free, .lasts_one_load = true});
    return atomic_fetch_add(tally, triangle_count) < SMALL_MESH_ALLOWANCE;
}

static void *make_triangles(const Loader *loader, const void *request) {
    const Object *object = request;
    Draft draft = draft_of_triangles(object->triangles);
    draft_mend(&draft);
    ModelStore *store = NULL;
    if (draft.indices.count) {
        Mesh *mesh = mesh_create(object->node.name ? object->node.name : "mesh");
        if (deserves_levels(loader, object, draft.indices.count / 3))
            mesh_add_levels(mesh, &draft, loader->workers);
        else
            mesh_add_level(mesh, &draft, 0);
        store = model_of_mesh(mesh);
    } else {
        report_warning(loader->diagnostics, object->node.where,
                       "no triangle of this mesh has any area, so nothing is drawn");
        store = model_store_create();
        store->model.bounds = (Box){0};
    }
    draft_free(&draft);
    return store;
}

#define HASH_LIST(list) hash_bytes((list).items, (list).count * sizeof *(list).items)

// Meshes that were written out alike become one, and so are drawn together.
static void *find_equal_triangles(const Loader *loader, const void *request) {
    const Triangles *triangles = ((const Object *)request)->triangles;
    const uint64_t key[] = {HASH_LIST(triangles->positions), HASH_LIST(triangles->normals),
                            HASH_LIST(triangles->colors), HASH_LIST(triangles->uvs),
                            HASH_LIST(triangles->indices)};
    const Recipe recipe = {key,     sizeof key,          make_triangles,
                           request, .name = "make mesh", .destroy = model_store_destroy};
    return (void *)assets_get(loader, &recipe);
}

static void keep(void *borrowed) {
    (void)borrowed;
}

static ScaledModel scaled_triangles(const Loader *loader, const Object *object) {
    const Recipe recipe = {
        &object->triangles,    sizeof object->triangles, find_equal_triangles, object, keep,
        .lasts_one_load = true};
    return (ScaledModel){assets_get(loader, &recipe), VEC3(1, 1, 1)};
}

static void *make_import(const Loader *loader, const void *file) {
    return model_import(loader, *(const FileName *)file, false);
}

static void *make_import_with_motion(const Loader *loader, const void *file) {
    return model_import(loader, *(const FileName *)file, true);
}

// As if the object had been a `mesh`.
static void *find_supplied(const Loader *loader, const void *request) {
    Object object = *(const Object *)request;
    const Supplied *supply =
        supplies_find(loader->supplies, object.model->file, SUPPLIED_MESH, loader->diagnostics);
    if (!supply)
        return NULL;
    Triangles triangles = supply->triangles;
    triangles.is_passing = supply->was_replaced;
    object.triangles = &triangles;
    return find_equal_triangles(loader, &object);
}

static const Model *supplied_model(const Loader *loader, const Object *object) {
    FileName name = object->model->file;
    if (!model_file_plays(object->model))
        return assets_get(loader, &(Recipe){name.path, strlen(name.path), find_supplied, object,
                                            keep, .lasts_one_load = true});
    report_error(loader->diagnostics, name.where, "a supplied mesh has no animation to play");
    return NULL;
}

static const Model *imported_model(const Loader *loader, const ModelFile *source) {
    bool plays = model_file_plays(source);
    const Recipe recipe = {source->file.path,
                           strlen(source->file.path),
                           plays ? make_import_with_motion : make_import,
                           &source->file,
                           .name = "import model",
                           .file = source->file.path,
                           .destroy = model_store_destroy};
    const Model *model = assets_get(loader, &recipe);
    return model && plays ? performance_of(loader, (const ModelStore *)model, source) : model;
}

static ScaledModel scaled_model(const Loader *loader, const Object *object) {
    const ModelFile *source = object->model;
    const Model *model = path_supplied_name(source->file.path) ? supplied_model(loader, object)
                                                               : imported_model(loader, source);
    float longest = model ? 2 * glms_vec3_max(box_half_size(model->bounds)) : 0;
    bool fits = is_given(source->fit) && source->fit > 0 && longest > 0;
    return (ScaledModel){model, glms_vec3_broadcast(fits ? source->fit / longest : 1)};
}

ScaledModel model_of_object(const Loader *loader, const Object *object) {
    switch (object->type) {
    case OBJECT_MODEL:
        return scaled_model(loader, object);
    case OBJECT_MESH:
        return scaled_triangles(loader, object);
    case OBJECT_LINES:
    case OBJECT_GRID:
    case OBJECT_TEXT:
        return figure_model(loader, object);
    default:
        return scaled_primitive(loader, object);
    }
}
