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
    size_t instance, terrain, fireworks; // the next of each
    Text path;
    Map index_of_path;
    ARRAY(NamedExtent) named;
    Arena paths;
    Body *body_of_look; // its placement is NULL until it has been measured
} Survey;

static void include(Extent *extent, Extent more) {
    const dvec3 min = extent->min, max = extent->max;
    extent->min = (dvec3){MIN(min.x, more.min.x), MIN(min.y, more.min.y), MIN(min.z, more.min.z)};
    extent->max = (dvec3){MAX(max.x, more.max.x), MAX(max.y, more.max.y), MAX(max.z, more.max.z)};
}

static void include_body(Survey *survey, Extent *extent, Body body) {
    dvec3 origin = pose_transform(&survey->pose, body.placement).origin;
    float radius;
    Box box = body_box(&survey->pose, &body, origin, &radius);
    include(extent, (Extent){dvec3_add(origin, dvec3_from(box.min)),
                             dvec3_add(origin, dvec3_from(box.max))});
}

// A mesh's own bounds allow for its coarser levels, which may stray outside the finest.
static Body finest_body(Survey *survey, const Instance *instance) {
    Body *body = &survey->body_of_look[instance->look];
    if (!body->placement) {
        const Mesh *mesh = survey->pose.world->looks.items[instance->look].mesh;
        const vec3s *points = mesh->positions.items + mesh->levels[0].first_vertex;
        body->box = EMPTY_BOX;
        for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i++)
            body->box = box_including(body->box, points[i]);
        for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i++)
            body->radius =
                larger(body->radius, glms_vec3_distance(points[i], box_center(body->box)));
    }
    body->placement = &instance->placement;
    return *body;
}

static void include_own_bodies(Survey *survey, Extent *extent, Item item) {
    const World *world = survey->pose.world;
    if (item_is(item, OBJECT_TERRAIN))
        include_body(survey, extent, terrain_body(world, survey->terrain++));
    if (item_is(item, OBJECT_FIREWORKS))
        include_body(survey, extent, fireworks_body(world, survey->fireworks++));
    if (item_is_shape(item) &&
        map_find(&world->empty_shapes, &item.object, sizeof item.object) == NO_INDEX)
        do
            include_body(survey, extent,
                         finest_body(survey, &world->instances.items[survey->instance++]));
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
        if (!item_schedule(item)->enabled)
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
    Survey survey = {.pose = pose_at_start(world), .body_of_look = NEW(Body, world->looks.count)};
    survey_family(&survey, scene_family(world->scene), &NO_EXTENT);
    FOR_EACH (named, survey.named)
        if (named->extent.min.x <= named->extent.max.x)
            visit(context, named->path, named->extent.min, named->extent.max);
    ARRAY_FREE(survey.path);
    ARRAY_FREE(survey.named);
    map_free(&survey.index_of_path);
    arena_free(&survey.paths);
    free(survey.body_of_look);
}
