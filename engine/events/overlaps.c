#include "events/overlaps.h"

#include "events/script.h"

typedef struct {
    const World *world;
    const Role *role;
} Members;

static bool member_reach(const void *context, uint32_t index, Box *reach) {
    const Members *members = context;
    return actor_reach(members->world, &members->world->actors.items[members->role->items[index]],
                       reach);
}

static const RoleTree *tree_of_role(Overlaps *overlaps, int role) {
    const World *world = overlaps->world;
    if (!overlaps->of_role)
        overlaps->of_role = NEW(RoleTree, world->role_count);
    RoleTree *tree = &overlaps->of_role[role];
    if (!tree->is_built) {
        Bvh bvh = bvh_build_over(world->anchor, world->bounds,
                                 (BvhItems){world->roles[role].count, member_reach,
                                            &(Members){world, &world->roles[role]}});
        *tree = (RoleTree){bvh, bvh.unbounded, true};
        tree->bounded.unbounded = (InstanceIndices){0};
    }
    return tree;
}

void overlaps_free(Overlaps *overlaps) {
    for (size_t role = 0; overlaps->of_role && role < overlaps->world->role_count; role++) {
        bvh_free(&overlaps->of_role[role].bounded);
        ARRAY_FREE(overlaps->of_role[role].roaming);
    }
    free(overlaps->of_role);
    ARRAY_FREE(overlaps->seekers);
    ARRAY_FREE(overlaps->roamers);
    ARRAY_FREE(overlaps->near);
    ARRAY_FREE(overlaps->scratch);
}

// False while the actor is not there.
static bool find_sphere(Pose *pose, uint32_t index, ActorSphere *sphere) {
    const Actor *actor = &pose->world->actors.items[index];
    sphere->actor = index;
    return actor_is_on_stage(pose, actor) &&
           actor_sphere(pose, actor, &sphere->center, &sphere->radius);
}

typedef struct {
    Overlaps *overlaps;
    SortItems *pairs;
    bool seekers_are_second, is_one_role;
} Search;

static void test_pair(const Search *search, const ActorSphere *seeker, const ActorSphere *other) {
    uint64_t a = seeker->actor, b = other->actor;
    if (a != b && !(search->is_one_role && b < a) &&
        dvec3_length(dvec3_sub(seeker->center, other->center)) <= seeker->radius + other->radius)
        ARRAY_PUSH(*search->pairs,
                   (SortItem){.key = search->seekers_are_second ? b << 32 | a : a << 32 | b});
}

typedef struct {
    const ActorSphere *spheres;
    dvec3 anchor;
} Roamers;

static bool roamer_reach(const void *context, uint32_t index, Box *reach) {
    const Roamers *roamers = context;
    const ActorSphere *sphere = &roamers->spheres[index];
    vec3s center = offset_between(roamers->anchor, sphere->center);
    float rounding = 4 * FLT_EPSILON * (glms_vec3_norm(center) + sphere->radius);
    *reach = box_around(center, glms_vec3_broadcast(sphere->radius + rounding));
    return isfinite(rounding);
}

// Their hierarchy is good for this step alone, so it takes many seekers to repay it.
static void search_roamers(const Search *search) {
    enum { FEW = 24 };
    Overlaps *overlaps = search->overlaps;
    const ActorSpheres roamers = overlaps->roamers;
    if (MIN(overlaps->seekers.count, roamers.count) <= FEW) {
        FOR_EACH (roamer, roamers)
            FOR_EACH (seeker, overlaps->seekers)
                test_pair(search, seeker, roamer);
        return;
    }
    // They may be far outside the world's bounds, by which a hierarchy would otherwise sort them.
    dvec3 anchor = roamers.items[0].center;
    const Roamers context = {roamers.items, anchor};
    Box bounds = EMPTY_BOX, reach;
    for (uint32_t i = 0; i < roamers.count; i++)
        if (roamer_reach(&context, i, &reach))
            bounds = box_union(bounds, reach);
    Bvh bvh = bvh_build_over(anchor, bounds, (BvhItems){roamers.count, roamer_reach, &context});
    FOR_EACH (seeker, overlaps->seekers) {
        bvh_collect_near(&bvh, seeker->center, seeker->radius, &overlaps->near);
        FOR_EACH (index, overlaps->near)
            test_pair(search, seeker, &roamers.items[*index]);
    }
    bvh_free(&bvh);
}

static void search_role(const Search *search, Pose *pose, int role) {
    Overlaps *overlaps = search->overlaps;
    const RoleTree *tree = tree_of_role(overlaps, role);
    const uint32_t *members = overlaps->world->roles[role].items;
    ActorSphere sphere;
    FOR_EACH (seeker, overlaps->seekers) {
        bvh_collect_near(&tree->bounded, seeker->center, seeker->radius, &overlaps->near);
        FOR_EACH (member, overlaps->near)
            if (find_sphere(pose, members[*member], &sphere))
                test_pair(search, seeker, &sphere);
    }
    overlaps->roamers.count = 0;
    FOR_EACH (member, tree->roaming)
        if (find_sphere(pose, members[*member], &sphere))
            ARRAY_PUSH(overlaps->roamers, sphere);
    search_roamers(search);
}

static size_t role_size(const World *world, int role) {
    return role == ROLE_CAMERA ? 0 : world->roles[role].count;
}

void overlaps_find(Overlaps *overlaps, Pose *pose, const int roles[2], dvec3 viewer,
                   SortItems *pairs) {
    const World *world = overlaps->world;
    pairs->count = overlaps->seekers.count = 0;
    // Each of the fewer searches the hierarchy of the more.
    bool swapped = role_size(world, roles[1]) < role_size(world, roles[0]);
    int few = roles[swapped], many = roles[!swapped];
    ActorSphere sphere = {viewer, 0, THE_VIEWER};
    if (few == ROLE_CAMERA)
        ARRAY_PUSH(overlaps->seekers, sphere);
    for (size_t i = 0; i < role_size(world, few); i++)
        if (find_sphere(pose, world->roles[few].items[i], &sphere))
            ARRAY_PUSH(overlaps->seekers, sphere);
    if (overlaps->seekers.count > 0 && many != ROLE_CAMERA)
        search_role(&(Search){overlaps, pairs, swapped, few == many}, pose, many);
    sort_items(pairs, &overlaps->scratch);
}
