// Places what a name stands for, once, when it is first needed.
#include "world/builder.h"

enum { LONGEST_CHAIN = 64 }; // of references that wait for one another

void reference_make_steerable(Builder *builder, Reference reference) {
    Route route;
    if (!names_resolve(&builder->names, reference, WANT_OBJECT, &route,
                       builder->loader->diagnostics))
        return;
    Map *steerings = &builder->steering_of_identity;
    uint64_t identity = route_lineage(&route).identity;
    map_intern(steerings, &identity, sizeof identity, (uint32_t)steerings->count);
    builder->world->steered_count = steerings->count;
}

// Many references may lead through one scatter, so its spots are kept.
static const Spot *spots_on_route(Builder *builder, const Placement *parent, const Object *object,
                                  Lineage lineage) {
    Map *known = &builder->spots_of_identity;
    uint32_t index = map_find(known, &lineage.identity, sizeof lineage.identity);
    if (index != NO_INDEX)
        return builder->kept_spots.items[index];
    Spot *spots = place_spots(builder, parent, object, lineage);
    map_intern(known, &lineage.identity, sizeof lineage.identity,
               (uint32_t)builder->kept_spots.count);
    ARRAY_PUSH(builder->kept_spots, spots);
    return spots;
}

// Schedules are left out: something that is off can still be looked at, followed or stood on.
static Placement place_route(Builder *builder, const Route *route, Stage stage, Copy *copy) {
    Placement placement = AT_THE_TOP;
    *copy = (Copy){0};
    for (int i = 0; i < route->length; i++) {
        const Placement *parent = i > 0 ? &placement : NULL;
        Item item = route->steps[i].item;
        Lineage lineage = lineage_of_item(copy->lineage, item);
        *copy = (Copy){item, lineage_of_copy(lineage, route->steps[i].copy), route->steps[i].copy,
                       NULL};
        if (item.kind == ITEM_OBJECT && item.object->scatter)
            copy->spots = spots_on_route(builder, parent, item.object, lineage);
        placement = place_copy(builder, parent, copy, i + 1 < route->length ? STAGE_SCALED : stage);
    }
    return placement;
}

static Resolved place_reference(Builder *builder, Reference reference, Use use) {
    static const struct {
        Wanted wanted;
        Stage stage;
    } needs[USES] = {[USE_GROUND] = {WANT_TERRAIN, STAGE_SCALED},
                     [USE_LOOK_AT] = {WANT_ANYTHING, STAGE_POSITIONED},
                     [USE_FOLLOW] = {WANT_OBJECT, STAGE_TURNED}};
    World *world = builder->world;
    Route route;
    if (!names_resolve(&builder->names, reference, needs[use].wanted, &route,
                       builder->loader->diagnostics))
        return (Resolved){.index = NO_INDEX};
    Copy copy;
    Placement placement = place_route(builder, &route, needs[use].stage, &copy);
    Resolved resolved = {(uint32_t)world->marks.count, copy.lineage.identity, false};
    if (use != USE_GROUND) {
        ARRAY_PUSH(world->marks, placement);
        return resolved;
    }
    PlacedTerrain terrain = place_terrain(builder, placement, &copy);
    resolved.index = terrain.heightmap ? (uint32_t)world->grounds.count : NO_INDEX;
    ARRAY_PUSH(world->grounds, terrain);
    return resolved;
}

Resolved reference_resolve(Builder *builder, Reference reference, Use use) {
    Diagnostics *diagnostics = builder->loader->diagnostics;
    uint32_t slot = map_intern(&builder->resolved_of_name[use], reference.name,
                               strlen(reference.name), (uint32_t)builder->resolved.count);
    if (slot < builder->resolved.count) {
        if (builder->resolved.items[slot].is_pending)
            report_error(diagnostics, reference.where,
                         "this makes a cycle: the place of \"%s\" depends on this itself",
                         reference.name);
        return builder->resolved.items[slot];
    }
    bool too_deep = builder->reference_depth == LONGEST_CHAIN;
    ARRAY_PUSH(builder->resolved, (Resolved){.index = NO_INDEX, .is_pending = !too_deep});
    if (too_deep) {
        report_error(diagnostics, reference.where,
                     "too many references lead from one to the next; the limit is %d",
                     LONGEST_CHAIN);
        return builder->resolved.items[slot];
    }
    builder->reference_depth++;
    Resolved resolved = place_reference(builder, reference, use);
    builder->reference_depth--;
    builder->resolved.items[slot] = resolved;
    return resolved;
}
