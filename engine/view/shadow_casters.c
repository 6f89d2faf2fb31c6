#include "view/shadow_casters.h"

#include "base/random.h"
#include "format/track.h"
#include "view/material_state.h"
#include "world/body.h"

enum { CASTS = 1, MOVES = 2, GLOWS = 4, IS_FLOOR = 8 };

// A glowing shape around a lamp is its bulb, unless it is larger than this share of the range.
static const float LARGEST_BULB = 0.5f;

static uint64_t hash_position(vec3s position) {
    position = glms_vec3_adds(position, 0); // makes -0 into 0
    return hash_bytes(&position, sizeof position);
}

// In a closed surface each edge is walked once each way, so the hashes of the edges cancel.
static bool is_closed(const Mesh *mesh) {
    const MeshLevel *level = &mesh->levels[0];
    const vec3s *positions = mesh->positions.items + level->first_vertex;
    const uint32_t *indices = mesh->indices.items + level->first_index;
    uint64_t balance = 0;
    for (uint32_t first = 0; first < level->index_count; first += 3) {
        uint64_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = hash_position(positions[indices[first + i]]);
        for (int from = 2, to = 0; to < 3; from = to++)
            balance +=
                hash_pair(corners[from], corners[to]) - hash_pair(corners[to], corners[from]);
    }
    return balance == 0;
}

static bool glows(const Material *material) {
    return material->shading == SHADING_UNLIT || glms_vec3_max(material->emissive) > 0 ||
           node_track(&material->node, &material->emissive);
}

// A painted sky: something unlit that has the rest of the world inside it.
static bool is_backdrop(const World *world, const Material *material, Box reach) {
    vec3s spare = glms_vec3_muladds(box_half_size(world->bounds), -0.9f, box_half_size(reach));
    return material->shading == SHADING_UNLIT && glms_vec3_min(spare) > 0;
}

static unsigned role_of(const ShadowCasters *casters, const Instance *instance, Box *reach) {
    const World *world = casters->drawables->world;
    const Material *material = world->looks.items[instance->look].material;
    if (!material_casts_shadows(material))
        return 0;
    bool moves = instance->placement.joint != NO_INDEX || material_outline_changes(material) ||
                 world->looks.items[instance->look].mesh->deformation;
    unsigned role = CASTS | (moves ? MOVES : 0) | (glows(material) ? GLOWS : 0);
    if (!instance_reach(world, instance, reach)) {
        *reach = EMPTY_BOX;
        return role;
    }
    if (is_backdrop(world, material, *reach))
        return 0;
    return role | (reach->max.y <= casters->floor_height ? IS_FLOOR : 0);
}

static void add_terrains(ShadowCasters *casters) {
    const World *world = casters->drawables->world;
    FOR_EACH (terrain, world->terrains)
        casters->terrain_changes |=
            terrain->placement.joint != NO_INDEX || material_outline_changes(terrain->material);
    for (size_t i = 0; i < world->terrains.count; i++) {
        Body body = terrain_body(world, i);
        if (body.placement->joint == NO_INDEX)
            casters->bounds =
                box_union(casters->bounds,
                          box_transformed(body.box, &body.placement->transform, world->anchor));
    }
}

ShadowCasters shadow_casters_find(Drawables *drawables) {
    const World *world = drawables->world;
    ShadowCasters casters = {
        .drawables = drawables,
        .bounds = EMPTY_BOX,
        .floor_height = world->bounds.min.y + 1e-5f * glms_vec3_max(box_half_size(world->bounds)),
    };
    FOR_EACH (shared, drawables->meshes)
        shared->closed = !shared->mesh->deformation && is_closed(shared->mesh);
    FOR_EACH (instance, world->instances) {
        Box reach;
        unsigned role = role_of(&casters, instance, &reach);
        ARRAY_PUSH(casters.roles, (uint8_t)role);
        if (role & CASTS && !(role & IS_FLOOR))
            casters.bounds = box_union(casters.bounds, reach);
    }
    add_terrains(&casters);
    return casters;
}

void shadow_casters_free(ShadowCasters *casters) {
    ARRAY_FREE(casters->roles);
}

static Box rounded_outwards(Box box) {
    float step = exp2f(ceilf(log2f(larger(glms_vec3_max(box_half_size(box)), 1e-6f) / 4)));
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = floorf(box.min.raw[axis] / step) * step;
        box.max.raw[axis] = ceilf(box.max.raw[axis] / step) * step;
    }
    return box;
}

Box shadow_casters_bounds(const ShadowCasters *casters, Pose *pose) {
    const World *world = pose->world;
    Box roaming = EMPTY_BOX;
    float radius;
    FOR_EACH (index, casters->drawables->bvh.unbounded) {
        Body body = instance_body(world, *index);
        if (casters->roles.items[*index] & CASTS &&
            pose_placement(pose, body.placement, &(Transform){0}))
            roaming = box_union(roaming, body_box(pose, &body, world->anchor, &radius));
    }
    for (size_t i = 0; i < world->terrains.count; i++) {
        Body body = terrain_body(world, i);
        if (body.placement->joint != NO_INDEX)
            roaming = box_union(roaming, body_box(pose, &body, world->anchor, &radius));
    }
    return box_is_empty(roaming) ? casters->bounds
                                 : rounded_outwards(box_union(casters->bounds, roaming));
}

static bool is_bulb(Pose *pose, uint32_t index, const View *view) {
    Body body = instance_body(pose->world, index);
    float radius, range = view->planes[FRUSTUM_PLANES - 1].w;
    Box box = body_box(pose, &body, view->eye, &radius);
    // The slack takes in a lamp set on the face of a glowing panel.
    return radius < LARGEST_BULB * range && box_distance(box, VEC3(0, 0, 0)) <= 0.05f * radius;
}

static bool casts_now(const ShadowCasters *casters, Pose *pose, uint32_t index, const View *view) {
    const World *world = pose->world;
    unsigned role = casters->roles.items[index];
    bool lit_from_above = view->orthographic
                              ? view->forward.y < 0
                              : view->eye.y - world->anchor.y > casters->floor_height;
    if (!(role & CASTS) || (role & IS_FLOOR && lit_from_above) ||
        (role & GLOWS && !view->orthographic && is_bulb(pose, index, view)))
        return false;
    const Instance *instance = &world->instances.items[index];
    Drawable now = drawable_at(casters->drawables, instance->look,
                               material_clock(casters->drawables, pose, instance));
    return !now.transparent || now.color.a >= CASTING_OPACITY;
}

static Footprint reach_in_view(const World *world, const InstanceIndices *instances,
                               const View *view) {
    Screen screen = screen_of(view);
    Footprint whole = {.right = screen.width, .top = screen.height};
    Footprint all = {.left = screen.width, .bottom = screen.height};
    vec3s to_anchor = offset_between(view->eye, world->anchor);
    vec3s slack = glms_vec3_broadcast(1e-6f * glms_vec3_norm(to_anchor)); // for rounding
    FOR_EACH (index, *instances) {
        Box reach;
        if (!instance_reach(world, &world->instances.items[*index], &reach))
            return whole;
        Footprint one =
            screen_box_footprint(&screen, box_around(glms_vec3_add(box_center(reach), to_anchor),
                                                     glms_vec3_add(box_half_size(reach), slack)));
        all.left = smaller(all.left, larger(one.left - 1, 0));
        all.bottom = smaller(all.bottom, larger(one.bottom - 1, 0));
        all.right = larger(all.right, smaller(one.right + 1, whole.right));
        all.top = larger(all.top, smaller(one.top + 1, whole.top));
        if ((all.right - all.left) * (all.top - all.bottom) > 0.7f * whole.right * whole.top)
            return whole;
    }
    return all;
}

void view_casters_find_still(ViewCasters *found, const ShadowCasters *casters, Pose *pose,
                             const View *view, Workers *workers) {
    InstanceIndices *candidates = &found->still.candidates;
    bvh_collect(&casters->drawables->bvh, &(BvhQuery){.view = view}, candidates);
    size_t kept = 0;
    found->may_move.count = 0;
    FOR_EACH (index, *candidates) {
        if (casters->roles.items[*index] & MOVES)
            ARRAY_PUSH(found->may_move, *index);
        else if (casts_now(casters, pose, *index, view))
            candidates->items[kept++] = *index;
    }
    candidates->count = kept;
    found->moving_reach = reach_in_view(pose->world, &found->may_move, view);
    draw_list_arrange(&found->still,
                      &(DrawListRequest){casters->drawables, pose, view, .workers = workers});
}

void view_casters_find_moving(ViewCasters *found, const ShadowCasters *casters, Pose *pose,
                              const View *view, Workers *workers) {
    found->moving.candidates.count = 0;
    FOR_EACH (index, found->may_move)
        if (casts_now(casters, pose, *index, view))
            ARRAY_PUSH(found->moving.candidates, *index);
    draw_list_arrange(&found->moving,
                      &(DrawListRequest){casters->drawables, pose, view, .workers = workers});
}

void view_casters_free(ViewCasters *found) {
    draw_list_free(&found->still);
    draw_list_free(&found->moving);
    ARRAY_FREE(found->may_move);
}
