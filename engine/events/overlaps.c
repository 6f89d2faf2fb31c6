#include "events/overlaps.h"

#include "events/script.h"
#include "world/rotation.h"

typedef struct {
    const World *world;
    const Role *role;
} Members;

static bool member_reach(const void *context, uint32_t index, Box *reach) {
    const Members *members = context;
    return actor_reach(members->world, &members->world->actors.items[members->role->items[index]],
                       reach);
}

static const Bvh *bvh_of_role(Overlaps *overlaps, int role) {
    const World *world = overlaps->world;
    if (!overlaps->of_role)
        overlaps->of_role = NEW(Bvh, world->scene->cast.count);
    Bvh *bvh = &overlaps->of_role[role];
    if (!bvh->order.items)
        *bvh = bvh_build_over(world, (BvhItems){world->roles[role].count, member_reach,
                                                &(Members){world, &world->roles[role]}});
    return bvh;
}

void overlaps_free(Overlaps *overlaps) {
    for (size_t role = 0; overlaps->of_role && role < overlaps->world->role_count; role++)
        bvh_free(&overlaps->of_role[role]);
    free(overlaps->of_role);
    ARRAY_FREE(overlaps->near);
    ARRAY_FREE(overlaps->scratch);
}

static size_t role_size(const World *world, int role) {
    return role == ROLE_CAMERA ? 0 : world->roles[role].count;
}

void overlaps_find(Overlaps *overlaps, Pose *pose, const int roles[2], dvec3 viewer,
                   SortItems *pairs) {
    const World *world = overlaps->world;
    pairs->count = 0;
    // Each of the fewer searches the hierarchy of the more.
    bool swapped =
        roles[1] == ROLE_CAMERA ||
        (roles[0] != ROLE_CAMERA && role_size(world, roles[1]) < role_size(world, roles[0]));
    int few = roles[swapped], many = roles[!swapped];
    for (size_t i = 0; many != ROLE_CAMERA && i < (few == ROLE_CAMERA ? 1 : role_size(world, few));
         i++) {
        uint64_t seeker = few == ROLE_CAMERA ? THE_VIEWER : world->roles[few].items[i];
        dvec3 center = viewer, other_center;
        float radius = 0, other_radius;
        if (seeker != THE_VIEWER &&
            !actor_sphere(pose, &world->actors.items[seeker], &center, &radius))
            continue;
        bvh_collect_near(bvh_of_role(overlaps, many), center, radius, &overlaps->near);
        FOR_EACH (member, overlaps->near) {
            uint64_t other = world->roles[many].items[*member];
            if (other == seeker || (few == many && other < seeker) ||
                !actor_sphere(pose, &world->actors.items[other], &other_center, &other_radius) ||
                dvec3_length(dvec3_sub(center, other_center)) > radius + other_radius)
                continue;
            ARRAY_PUSH(*pairs,
                       (SortItem){.key = swapped ? other << 32 | seeker : seeker << 32 | other});
        }
    }
    sort_items(pairs, &overlaps->scratch);
}
