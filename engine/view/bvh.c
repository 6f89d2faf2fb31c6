// Instances are sorted along a Morton curve and split where their codes first differ (Lauterbach
// and others, "Fast BVH Construction on GPUs", 2009), so building takes linear time.
#include "view/bvh.h"

#include "base/sort.h"

enum { BRANCHES = 4, LEAF_SIZE = 8, BITS_PER_AXIS = 20, LARGEST_SIZE_CLASS = 15 };

typedef struct {
    uint32_t first, count; // in `order`
} Run;

typedef struct BvhNode {
    float4 center[3], half_size[3];
    float4 largest; // the radius of the largest instance inside
    Run runs[BRANCHES];
    uint32_t children[BRANCHES]; // NO_INDEX for a leaf
} BvhNode;

typedef struct {
    Bvh *bvh;
    BvhItems items;
    const SortItem *sorted;
} Builder;

typedef struct {
    Box box;
    float largest;
    uint32_t node;
} Branch;

// Puts two zero bits after each bit.
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 32) & 0x1f00000000ffff;
    bits = (bits | bits << 16) & 0x1f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    return (bits | bits << 2) & 0x1249249249249249;
}

// Size comes first in the code, so that a floor or a tower does not swell the boxes of its
// small neighbours.
static uint64_t morton_code(Box box, Box all) {
    int exponent = (int)(sortable_bits(glms_vec3_max(box_half_size(box))) >> 23) - 127;
    uint64_t code = (uint64_t)MIN(MAX(exponent + 22, 0) / 4, LARGEST_SIZE_CLASS)
                    << 3 * BITS_PER_AXIS;
    float side = 2 * glms_vec3_max(box_half_size(all));
    vec3s place = glms_vec3_sub(box_center(box), all.min);
    for (int axis = 0; axis < 3; axis++) {
        float share = clamp(place.raw[axis] / larger(side, 1e-30f), 0, 1);
        code |= spread_bits((uint32_t)(share * ((1 << BITS_PER_AXIS) - 1))) << axis;
    }
    return code;
}

// How many of the run's instances go in its first half.
static uint32_t find_split(const SortItem *sorted, Run run) {
    const SortItem *items = sorted + run.first;
    uint64_t differing = items[0].key ^ items[run.count - 1].key;
    if (!differing)
        return run.count / 2;
    uint64_t highest_bit = (uint64_t)1 << (63 - __builtin_clzll(differing));
    uint32_t without = 0, with = run.count - 1;
    while (with - without > 1) {
        uint32_t middle = (without + with) / 2;
        *(items[middle].key & highest_bit ? &with : &without) = middle;
    }
    return with;
}

static Branch build_leaf(const Builder *builder, Run run) {
    Branch leaf = {EMPTY_BOX, 0, NO_INDEX};
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        Box reach;
        builder->items.reach(builder->items.context, builder->sorted[i].value, &reach);
        leaf.box = box_union(leaf.box, reach);
        leaf.largest = larger(leaf.largest, glms_vec3_norm(box_half_size(reach)));
    }
    return leaf;
}

static Branch build_node(const Builder *builder, Run run) {
    BvhNode node = {.runs = {run}};
    for (int used = 1; used < BRANCHES; used++) {
        Run *longest = &node.runs[0];
        for (int i = 1; i < used; i++)
            longest = node.runs[i].count > longest->count ? &node.runs[i] : longest;
        if (longest->count < 2)
            break;
        uint32_t split = find_split(builder->sorted, *longest);
        node.runs[used] = (Run){longest->first + split, longest->count - split};
        longest->count = split;
    }
    Branch whole = {.box = EMPTY_BOX};
    for (int i = 0; i < BRANCHES && node.runs[i].count > 0; i++) {
        Run part = node.runs[i];
        Branch branch =
            part.count > LEAF_SIZE ? build_node(builder, part) : build_leaf(builder, part);
        vec3s center = box_center(branch.box), half_size = box_half_size(branch.box);
        float rounding = 1e-6f * (glms_vec3_norm(center) + glms_vec3_norm(half_size));
        for (int axis = 0; axis < 3; axis++) {
            node.center[axis][i] = center.raw[axis];
            node.half_size[axis][i] = half_size.raw[axis] + rounding;
        }
        node.largest[i] = branch.largest;
        node.children[i] = branch.node;
        whole.box = box_union(whole.box, branch.box);
        whole.largest = larger(whole.largest, branch.largest);
    }
    whole.node = (uint32_t)builder->bvh->nodes.count;
    ARRAY_PUSH(builder->bvh->nodes, node);
    return whole;
}

Bvh bvh_build_over(dvec3 anchor, Box bounds, BvhItems items) {
    Bvh bvh = {.anchor = anchor, .bounds = EMPTY_BOX};
    SortItems sorted = {0}, scratch = {0};
    ARRAY_RESERVE(sorted, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        Box reach;
        if (items.reach(items.context, i, &reach))
            ARRAY_PUSH(sorted, (SortItem){morton_code(reach, bounds), i});
        else
            ARRAY_PUSH(bvh.unbounded, i);
    }
    sort_items(&sorted, &scratch);
    ARRAY_FREE(scratch);
    if (sorted.count > 0)
        bvh.bounds =
            build_node(&(Builder){&bvh, items, sorted.items}, (Run){0, (uint32_t)sorted.count}).box;
    ARRAY_RESIZE(bvh.order, sorted.count);
    for (size_t i = 0; i < sorted.count; i++)
        bvh.order.items[i] = sorted.items[i].value;
    ARRAY_FREE(sorted);
    return bvh;
}

static bool reach_of_instance(const void *world, uint32_t index, Box *reach) {
    return instance_reach(world, &((const World *)world)->instances.items[index], reach);
}

Bvh bvh_build(const World *world) {
    return bvh_build_over(world->anchor, world->bounds,
                          (BvhItems){world->instances.count, reach_of_instance, world});
}

void bvh_free(Bvh *bvh) {
    ARRAY_FREE(bvh->nodes);
    ARRAY_FREE(bvh->order);
    ARRAY_FREE(bvh->unbounded);
}

typedef struct {
    const Bvh *bvh;
    const BvhQuery *query;
    vec3s eye; // from the anchor
    InstanceIndices *found;
    size_t occluded;
} Search;

static void append_instances(InstanceIndices *found, const uint32_t *instances, size_t count) {
    ARRAY_RESERVE(*found, found->count + count);
    for (size_t i = 0; i < count; i++)
        found->items[found->count++] = instances[i];
}

static Box branch_box(const BvhNode *node, int i, vec3s from) {
    return box_around(
        glms_vec3_sub(VEC3(node->center[0][i], node->center[1][i], node->center[2][i]), from),
        VEC3(node->half_size[0][i], node->half_size[1][i], node->half_size[2][i]));
}

// How far each box reaches along a direction from the eye.
static float4 farthest_along(const BvhNode *node, const float4 center[3], vec3s direction) {
    float4 distance = {0};
    for (int axis = 0; axis < 3; axis++)
        distance +=
            center[axis] * direction.raw[axis] + node->half_size[axis] * fabsf(direction.raw[axis]);
    return distance;
}

static void search_node(Search *search, const BvhNode *node) {
    const BvhQuery *query = search->query;
    const View *view = query->view;
    const float4 center[] = {node->center[0] - search->eye.x, node->center[1] - search->eye.y,
                             node->center[2] - search->eye.z};
    int4 outside = {0};
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        outside |= farthest_along(node, center, glms_vec3(view->planes[i])) < -view->planes[i].w;
    float4 nearest_depth = -farthest_along(node, center, glms_vec3_negate(view->forward));

    for (int i = 0; i < BRANCHES; i++) {
        Run run = node->runs[i];
        if (outside[i] || run.count == 0 ||
            2 * node->largest[i] * view_pixels_per_metre(view, nearest_depth[i]) <
                query->least_pixels)
            continue;
        Box box = branch_box(node, i, search->eye);
        if (query->occlusion && occlusion_hides_box(query->occlusion, box))
            search->occluded += run.count;
        else if (node->children[i] == NO_INDEX)
            append_instances(search->found, search->bvh->order.items + run.first, run.count);
        else
            search_node(search, &search->bvh->nodes.items[node->children[i]]);
    }
}

size_t bvh_collect(const Bvh *bvh, const BvhQuery *query, InstanceIndices *found) {
    found->count = 0;
    if (!query->skips_unbounded)
        append_instances(found, bvh->unbounded.items, bvh->unbounded.count);
    Search search = {bvh, query, offset_between(bvh->anchor, query->view->eye), found, 0};
    if (query->view->reference)
        append_instances(found, bvh->order.items, bvh->order.count);
    else if (bvh->nodes.count > 0)
        search_node(&search, &bvh->nodes.items[bvh->nodes.count - 1]);
    return search.occluded;
}

Range ray_through_box(Box box, vec3s direction) {
    float rounding = 1e-6f * larger(glms_vec3_norm(box.min), glms_vec3_norm(box.max));
    Range inside = {0, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        float enters = (box.min.raw[axis] - rounding) / direction.raw[axis];
        float leaves = (box.max.raw[axis] + rounding) / direction.raw[axis];
        inside = (Range){larger(smaller(enters, leaves), inside.min),
                         smaller(larger(enters, leaves), inside.max)};
    }
    return inside;
}

// A sphere, or a ray from the same place.
typedef struct {
    vec3s origin; // from the anchor
    float radius;
    const vec3s *direction;
} Probe;

static bool touches(const Probe *probe, Box from_origin) {
    if (!probe->direction)
        return box_distance(from_origin, (vec3s){0}) <= probe->radius;
    Range inside = ray_through_box(from_origin, *probe->direction);
    return inside.min <= inside.max;
}

static void probe_node(const Bvh *bvh, const BvhNode *node, const Probe *probe,
                       InstanceIndices *found) {
    for (int i = 0; i < BRANCHES && node->runs[i].count > 0; i++) {
        if (!touches(probe, branch_box(node, i, probe->origin)))
            continue;
        if (node->children[i] == NO_INDEX)
            append_instances(found, bvh->order.items + node->runs[i].first, node->runs[i].count);
        else
            probe_node(bvh, &bvh->nodes.items[node->children[i]], probe, found);
    }
}

static void collect_touched(const Bvh *bvh, Probe probe, InstanceIndices *found) {
    found->count = 0;
    append_instances(found, bvh->unbounded.items, bvh->unbounded.count);
    if (bvh->nodes.count > 0)
        probe_node(bvh, &bvh->nodes.items[bvh->nodes.count - 1], &probe, found);
}

void bvh_collect_along(const Bvh *bvh, dvec3 origin, vec3s direction, InstanceIndices *found) {
    collect_touched(bvh, (Probe){offset_between(bvh->anchor, origin), .direction = &direction},
                    found);
}

void bvh_collect_near(const Bvh *bvh, dvec3 center, float radius, InstanceIndices *found) {
    collect_touched(bvh, (Probe){offset_between(bvh->anchor, center), .radius = radius}, found);
}

static float clearance_within(const Bvh *bvh, const BvhNode *node, vec3s point, float so_far) {
    float4 squared = {0};
    for (int axis = 0; axis < 3; axis++) {
        float4 gap = float4_abs(node->center[axis] - point.raw[axis]) - node->half_size[axis];
        gap = float4_max(gap, float4_splat(0));
        squared += gap * gap;
    }
    float4 distance = float4_sqrt(squared);
    for (int i = 0; i < BRANCHES && node->runs[i].count > 0; i++) {
        if (distance[i] >= so_far)
            continue;
        // A box that is small for its distance tells enough without being opened.
        float size = node->half_size[0][i] + node->half_size[1][i] + node->half_size[2][i];
        so_far = node->children[i] == NO_INDEX || size < distance[i]
                     ? distance[i]
                     : clearance_within(bvh, &bvh->nodes.items[node->children[i]], point, so_far);
    }
    return so_far;
}

float bvh_clearance(const Bvh *bvh, dvec3 point) {
    if (bvh->unbounded.count > 0)
        return 0;
    if (bvh->nodes.count == 0)
        return INFINITY;
    return clearance_within(bvh, &bvh->nodes.items[bvh->nodes.count - 1],
                            offset_between(bvh->anchor, point), INFINITY);
}
