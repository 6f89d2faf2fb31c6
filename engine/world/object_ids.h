// A number for each shape, model, terrain and water, from 1 in the order of the file. It depends on
// nothing but the scene, so it holds from frame to frame.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Each goes with the world's array of the same things. A model's parts share a number.
typedef struct {
    ARRAY(uint32_t) of_instance, of_terrain, of_water;
} ObjectIds;

ObjectIds object_ids_assign(const World *world);
void object_ids_free(ObjectIds *ids);

// A path reads like a reference, as in "table/2/leg/0": the names on the way down, each followed
// by its copy's number if it has copies. An item with no name is its type and its place in its
// list, as in "box[3]".
typedef void ObjectVisitor(void *context, uint32_t id, const char *path);
// `wanted` is indexed by id, up to the world's `object_count`.
void object_ids_visit(const World *world, const bool *wanted, ObjectVisitor *visit, void *context);

// False if there is no such number.
bool object_route(const World *world, uint32_t id, Route *route);
// As ObjectVisitor has it; and as a setting would, as in "objects.3.children.0".
void route_append_name(const Route *route, Text *text);
void route_append_path(const Route *route, Text *text);

// How many 16-bit channels a picture of ids has: grey, or RGB where they need a second.
static inline int id_channels(const World *world) {
    return world->object_count > UINT16_MAX ? 3 : 1;
}
