// The bounds of named objects. The tree is walked again, in step with the arrays that were made
// from it, so the world keeps no record of which copy came from which name.
#include "base/text.h"
#include "world/body.h"
#include "world/joint.h"
#include "world/tree.h"

typedef struct {
    dvec3 min, max;
} Extent;

#define NO_EXTENT ((Extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

typedef struct {
    const char *path;
    Extent extent;
} NamedExtent;

typedef struct {
    Pose pose;
    size_t instance, placed[OBJECT_TYPES]; // the next of each
    Text path;
    Map index_of_path;
    ARRAY(NamedExtent) named;
    Arena paths;
    bool is_exact; // measures vertices, and not the boxes around them
} Survey;

static void include(Extent *extent, Extent more) {
    const dvec3 min = extent->min, max = extent->max;
    extent->min = (dvec3){MIN(min.x, more.min.x), MIN(min.y, more.min.y), MIN(min.z, more.min.z)};
    extent->max = (dvec3){MAX(max.x, more.max.x), MAX(max.y, more.max.y), MAX(max.z, more.max.z)};
}

static void include_box(Extent *extent, dvec3 anchor, Box box) {
    include(extent, (Extent){dvec3_add(anchor, dvec3_from(box.min)),
                             dvec3_add(anchor, dvec3_from(box.max))});
}

static void include_body(Survey *survey, Extent *extent, Body body) {
    dvec3 origin = pose_transform(&survey->pose, body.placement).origin;
    float radius;
    include_box(extent, origin, body_box(&survey->pose, &body, origin, &radius));
}

static void include_instance(Survey *survey, Extent *extent, size_t index) {
    const World *world = survey->pose.world;
    if (!survey->is_exact) {
        include_body(survey, extent, instance_body(world, index));
        return;
    }
    const Instance *instance = &world->instances.items[index];
    Transform frame = pose_transform(&survey->pose, &instance->placement);
    const Mesh *mesh = world->looks.items[instance->look].mesh;
    include_box(extent, frame.origin, mesh_exact_bounds(mesh, &(Transform){.basis = frame.basis}));
}

static void include_own_bodies(Survey *survey, Extent *extent, Item item) {
    const World *world = survey->pose.world;
    if (item.kind != ITEM_OBJECT || item.object->type == OBJECT_GROUP)
        return;
    ObjectType type = item.object->type;
    if (!item_is_shape(item))
        include_body(survey, extent, placed_body(world, type, survey->placed[type]++));
    else if (map_find(&world->empty_shapes, &item.object, sizeof item.object) == NO_INDEX)
        do
            include_instance(survey, extent, survey->instance++);
        while (survey->instance < world->instances.count &&
               !world->instances.items[survey->instance].starts_object);
}

static uint32_t enter_name(Survey *survey, const char *name) {
    Text *path = &survey->path;
    text_append(path, "%s%s", path->count > 0 ? "/" : "", name);
    uint32_t index =
        map_intern(&survey->index_of_path, path->items, path->count, (uint32_t)survey->named.count);
    if (index == survey->named.count)
        ARRAY_PUSH(survey->named,
                   (NamedExtent){arena_copy_text(&survey->paths, path->items), NO_EXTENT});
    return index;
}

static void survey_family(Survey *survey, Family family, Extent *whole) {
    for (size_t i = 0; i < family_size(&family); i++) {
        Item item = family_member(&family, i);
        if (!item_schedule(item)->enabled || (item.kind == ITEM_OBJECT && item.object->pool_of))
            continue;
        size_t path_length = survey->path.count;
        uint32_t index = item.node->name ? enter_name(survey, item.node->name) : NO_INDEX;
        Extent extent = NO_EXTENT;
        for (size_t copies = (size_t)item_copies(item); copies > 0; copies--) {
            include_own_bodies(survey, &extent, item);
            survey_family(survey, item_family(item), &extent);
        }
        if (index != NO_INDEX && item.kind == ITEM_OBJECT)
            include(&survey->named.items[index].extent, extent);
        include(whole, extent);
        survey->path.count = path_length;
    }
}

void world_visit_named_bounds(const World *world, NamedBoundsVisitor *visit, void *context) {
    const double most_vertices_measured = 5e7;
    Survey survey = {.pose = pose_at_start(world),
                     .is_exact = world_vertex_count(world) <= most_vertices_measured};
    survey_family(&survey, scene_family(world->scene), &NO_EXTENT);
    FOR_EACH (named, survey.named)
        if (named->extent.min.x <= named->extent.max.x)
            visit(context, named->path, named->extent.min, named->extent.max);
    ARRAY_FREE(survey.path);
    ARRAY_FREE(survey.named);
    map_free(&survey.index_of_path);
    arena_free(&survey.paths);
}
