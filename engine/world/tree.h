// One way to walk the scene's tree, in which objects, lights and cameras may hold one another.
#pragma once

#include "base/random.h"
#include "scene/scene.h"

#include <string.h>

typedef enum { ITEM_OBJECT, ITEM_LIGHT, ITEM_CAMERA } ItemKind;

typedef struct {
    ItemKind kind;
    uint32_t index; // in its list
    union {
        const Node *node;
        const Object *object;
        const Light *light;
        const Camera *camera;
    };
} Item;

// What the scene or an item holds.
typedef struct {
    LIST(Camera) cameras;
    LIST(Light) lights;
    LIST(Object) objects, pools;
} Family;

#define SAME_LIST(list)                                                                            \
    { (list).items, (list).count }

static inline Family scene_family(const Scene *scene) {
    return (Family){SAME_LIST(scene->cameras), SAME_LIST(scene->lights), SAME_LIST(scene->objects),
                    SAME_LIST(scene->pools)};
}

static inline Family item_family(Item item) {
    if (item.kind == ITEM_OBJECT)
        return (Family){SAME_LIST(item.object->cameras), SAME_LIST(item.object->lights),
                        .objects = SAME_LIST(item.object->children)};
    if (item.kind == ITEM_CAMERA)
        return (Family){.lights = SAME_LIST(item.camera->lights),
                        .objects = SAME_LIST(item.camera->children)};
    return (Family){0};
}

static inline size_t family_size(const Family *family) {
    return family->cameras.count + family->lights.count + family->objects.count +
           family->pools.count;
}

// Cameras come first, so that the scene's own are numbered before those that objects carry.
static inline Item family_member(const Family *family, size_t index) {
    if (index < family->cameras.count)
        return (Item){ITEM_CAMERA, (uint32_t)index, .camera = &family->cameras.items[index]};
    index -= family->cameras.count;
    if (index < family->lights.count)
        return (Item){ITEM_LIGHT, (uint32_t)index, .light = &family->lights.items[index]};
    index -= family->lights.count;
    bool is_pool = index >= family->objects.count;
    return (Item){ITEM_OBJECT, (uint32_t)index,
                  .object = is_pool ? &family->pools.items[index - family->objects.count]
                                    : &family->objects.items[index]};
}

static inline const Schedule *item_schedule(Item item) {
    return item.kind == ITEM_OBJECT  ? &item.object->schedule
           : item.kind == ITEM_LIGHT ? &item.light->schedule
                                     : &item.camera->schedule;
}

static inline bool item_is(Item item, ObjectType type) {
    return item.kind == ITEM_OBJECT && item.object->type == type;
}

// Whether it is drawn as a Model.
static inline bool item_is_shape(Item item) {
    return item.kind == ITEM_OBJECT && item.object->type >= OBJECT_BOX &&
           item.object->type <= OBJECT_MODEL;
}

// A double, so that no product of counts can overflow.
static inline double item_copies(Item item) {
    if (item.kind != ITEM_OBJECT)
        return 1;
    const Repeat *repeat = item.object->repeat;
    double copies = item.object->scatter ? item.object->scatter->count : 1;
    if (repeat)
        copies *= repeat->ring ? repeat->ring
                               : (double)repeat->count[0] * repeat->count[1] * repeat->count[2];
    return copies;
}

// Hashes of the way down to an item. None depends on how the file is laid out.
typedef struct {
    uint64_t identity; // of list indices and copy numbers: tells it from everything else
    uint64_t seed;     // of names, or list indices where there are none
    uint64_t copies;   // of copy numbers alone; 0 for a first copy
} Lineage;

static inline Lineage lineage_of_item(Lineage parent, Item item) {
    uint64_t place = (uint64_t)item.kind << 32 | item.index;
    const char *name = item.node->name;
    return (Lineage){hash_pair(parent.identity, place),
                     hash_pair(parent.seed, name ? hash_bytes(name, strlen(name)) : place),
                     parent.copies ? hash_mix(parent.copies) : 0};
}

static inline Lineage lineage_of_copy(Lineage item, size_t copy) {
    if (copy == 0)
        return item;
    return (Lineage){hash_pair(~item.identity, copy), item.seed, hash_pair(item.copies, copy)};
}

// The item's own seed if it is given, else its lineage's. Every copy gets the same.
static inline uint64_t shared_seed(Lineage lineage, double own) {
    if (!is_given(own))
        return lineage.seed;
    return own == floor(own) && fabs(own) < 0x1p63 ? (uint64_t)(int64_t)own
                                                   : hash_bytes(&own, sizeof own);
}

// The same, but different for each copy.
static inline uint64_t varied_seed(Lineage lineage, double own) {
    return hash_pair(shared_seed(lineage, own), lineage.copies);
}
