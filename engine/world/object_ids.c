// The tree is walked again in the order that built the world, so only those who want ids pay.
#include "world/object_ids.h"

#include "scene/tables.h"

typedef struct {
    const World *world;
    Route route;
    uint32_t last_id;
    ObjectIds *ids; // either these are filled, or one is sought, or the wanted are visited
    uint32_t sought;
    Route *found;
    const bool *wanted;
    ObjectVisitor *visit;
    void *context;
} Walk;

void route_append_name(const Route *route, Text *text) {
    for (int i = 0; i < route->length; i++) {
        Item item = route->steps[i].item;
        const char *type = item.kind == ITEM_OBJECT
                               ? table_types(&object_table)[item.object->type].word
                               : "camera";
        text_append(text, "%s", i > 0 ? "/" : "");
        if (item.kind == ITEM_OBJECT && item.object->pool_of)
            text_append(text, "%s", item.object->pool_of);
        else if (item.node->name)
            text_append(text, "%s", item.node->name);
        else
            text_append(text, "%s[%u]", type, item.index);
        if (item_copies(item) > 1)
            text_append(text, "/%zu", route->steps[i].copy);
    }
}

void route_append_path(const Route *route, Text *text) {
    Item top = route->steps[0].item;
    const char *prefab = top.kind == ITEM_OBJECT ? top.object->pool_of : NULL;
    if (prefab)
        text_append(text, "prefabs.%s", prefab);
    for (int i = prefab ? 2 : 0; i < route->length; i++) {
        Item item = route->steps[i].item;
        const char *list = item.kind == ITEM_CAMERA ? "cameras" : i == 0 ? "objects" : "children";
        text_append(text, "%s%s.%u", i > 0 ? "." : "", list, item.index);
    }
}

static void visit_route(const Walk *walk) {
    Text name = {0};
    route_append_name(&walk->route, &name);
    walk->visit(walk->context, walk->last_id, name.items);
    ARRAY_FREE(name);
}

static void record(ObjectIds *ids, const World *world, Item item, uint32_t id) {
    if (item_is(item, OBJECT_TERRAIN))
        ARRAY_PUSH(ids->of_terrain, id);
    else if (item_is(item, OBJECT_WATER))
        ARRAY_PUSH(ids->of_water, id);
    else if (map_find(&world->empty_shapes, &item.object, sizeof item.object) == NO_INDEX)
        do
            ARRAY_PUSH(ids->of_instance, id);
        while (ids->of_instance.count < world->instances.count &&
               !world->instances.items[ids->of_instance.count].starts_object);
}

static void number_copy(Walk *walk, Item item) {
    if (!item_is_shape(item) && !item_is(item, OBJECT_TERRAIN) && !item_is(item, OBJECT_WATER))
        return;
    walk->last_id++;
    if (walk->ids)
        record(walk->ids, walk->world, item, walk->last_id);
    else if (walk->last_id == walk->sought)
        *walk->found = walk->route;
    else if (walk->wanted && walk->wanted[walk->last_id])
        visit_route(walk);
}

static void walk_family(Walk *walk, Family family) {
    int step = walk->route.length++;
    for (size_t i = 0; i < family_size(&family); i++) {
        Item item = walk->route.steps[step].item = family_member(&family, i);
        size_t copies = item_schedule(item)->enabled ? (size_t)item_copies(item) : 0;
        for (size_t copy = 0; copy < copies; copy++) {
            walk->route.steps[step].copy = copy;
            number_copy(walk, item);
            walk_family(walk, item_family(item));
        }
    }
    walk->route.length--;
}

ObjectIds object_ids_assign(const World *world) {
    ObjectIds ids = {0};
    walk_family(&(Walk){world, .ids = &ids}, scene_family(world->scene));
    return ids;
}

void object_ids_free(ObjectIds *ids) {
    ARRAY_FREE(ids->of_instance);
    ARRAY_FREE(ids->of_terrain);
    ARRAY_FREE(ids->of_water);
}

void object_ids_visit(const World *world, const bool *wanted, ObjectVisitor *visit, void *context) {
    walk_family(&(Walk){world, .wanted = wanted, .visit = visit, .context = context},
                scene_family(world->scene));
}

bool object_route(const World *world, uint32_t id, Route *route) {
    Walk walk = {world, .sought = id, .found = route};
    walk_family(&walk, scene_family(world->scene));
    return id > 0 && id <= walk.last_id;
}
