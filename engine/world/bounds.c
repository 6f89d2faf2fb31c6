// Measures the world as it is at time 0.
#include "world/builder.h"
#include "world/rotation.h"

// One thing's extent in its own frame, and where that frame is.
typedef struct {
    const Placement *placement;
    Box box;
    float radius; // about the middle of the box
} Body;

static Body body_in_box(const Placement *placement, Box box) {
    return (Body){placement, box, glms_vec3_norm(box_half_size(box))};
}

static Body instance_body(const World *world, size_t index) {
    const Instance *instance = &world->instances.items[index];
    const Mesh *mesh = world->looks.items[instance->look].mesh;
    return (Body){&instance->placement, mesh->bounds, mesh->radius};
}

static Body terrain_body(const World *world, size_t index) {
    const PlacedTerrain *terrain = &world->terrains.items[index];
    return body_in_box(&terrain->placement, (Box){glms_vec3_mul(TERRAIN_CUBE.min, terrain->size),
                                                  glms_vec3_mul(TERRAIN_CUBE.max, terrain->size)});
}

static Body fireworks_body(const World *world, size_t index) {
    const PlacedFireworks *placed = &world->fireworks.items[index];
    const Fireworks *show = placed->fireworks;
    float radius = show->radius.max;
    float x = show->spread.x / 2 + radius, z = show->spread.y / 2 + radius;
    return body_in_box(&placed->placement,
                       (Box){VEC3(-x, smaller(show->height.min - radius, 0), -z),
                             VEC3(x, larger(show->height.max + radius, 0), z)});
}

static size_t body_count(const World *world) {
    return world->instances.count + world->terrains.count + world->fireworks.count;
}

static inline Body body_at(const World *world, size_t index) {
    if (index < world->instances.count)
        return instance_body(world, index);
    index -= world->instances.count;
    return index < world->terrains.count ? terrain_body(world, index)
                                         : fireworks_body(world, index - world->terrains.count);
}

// A turned sphere is no wider than before, though its box is.
static Box body_box(Pose *pose, const Body *body, dvec3 anchor, float *radius) {
    Transform transform = pose_transform(pose, body->placement);
    Box box = box_transformed(body->box, &transform, anchor);
    *radius = body->radius * basis_stretch(&transform.basis);
    vec3s half = glms_vec3_minv(box_half_size(box), VEC3(*radius, *radius, *radius));
    *radius = smaller(*radius, glms_vec3_norm(half));
    return box_around(box_center(box), half);
}

// A camera that frames everything cannot also frame what it carries.
static bool is_carried(const World *world, const Body *body) {
    return placement_traits(world, body->placement) & TRAIT_CARRIED;
}

static bool frames_everything(const World *world) {
    FOR_EACH (rig, world->rigs)
        if (!is_given(rig->camera->position.x) && rig->camera->type != CAMERA_CHASE)
            return true;
    return false;
}

static float tight_radius(Pose *pose) {
    const World *world = pose->world;
    float farthest = 0, radius;
    for (size_t i = 0; i < body_count(world); i++) {
        Body body = body_at(world, i);
        if (is_carried(world, &body))
            continue;
        Box box = body_box(pose, &body, world_middle(world), &radius);
        farthest = larger(farthest, glms_vec3_norm(box_center(box)) + radius);
    }
    return farthest;
}

void world_measure(World *world) {
    Pose pose = pose_at_start(world);
    Box bounds = EMPTY_BOX;
    size_t count = body_count(world);
    // Starting from the middle makes the anchor a typical object, and not the ground.
    for (size_t step = 0, i = count / 2; step < count; step++, i = i + 1 < count ? i + 1 : 0) {
        Body body = body_at(world, i);
        if (is_carried(world, &body))
            continue;
        if (box_is_empty(bounds))
            world->anchor = pose_transform(&pose, body.placement).origin;
        float radius;
        bounds = box_union(bounds, body_box(&pose, &body, world->anchor, &radius));
    }
    world->bounds = bounds;
    world->radius = box_is_empty(bounds) ? 0 : glms_vec3_norm(box_half_size(bounds));
    if (frames_everything(world))
        world->radius = smaller(world->radius, tight_radius(&pose));
}

// ---- Named bounds: the tree is walked again, in step with the arrays that were made from it ----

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

static void include_own_bodies(Survey *survey, Extent *extent, Item item) {
    const World *world = survey->pose.world;
    if (item_is(item, OBJECT_TERRAIN))
        include_body(survey, extent, terrain_body(world, survey->terrain++));
    if (item_is(item, OBJECT_FIREWORKS))
        include_body(survey, extent, fireworks_body(world, survey->fireworks++));
    if (item_is_shape(item))
        do
            include_body(survey, extent, instance_body(world, survey->instance++));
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
    Survey survey = {.pose = pose_at_start(world)};
    survey_family(&survey, scene_family(world->scene), &NO_EXTENT);
    FOR_EACH (named, survey.named)
        if (named->extent.min.x <= named->extent.max.x)
            visit(context, named->path, named->extent.min, named->extent.max);
    ARRAY_FREE(survey.path);
    ARRAY_FREE(survey.named);
    map_free(&survey.index_of_path);
    arena_free(&survey.paths);
}
