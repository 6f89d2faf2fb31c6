#include "view/camera_view.h"

#include "view/water.h"

// Pixels by which simplified geometry may stray at `quality.detail` 1.
#define USUAL_ERROR 0.5f
// Fog that lets through less than e to the minus this hides even a bright light.
#define OPAQUE_OPTICAL_DEPTH 12.0f

// The distances from the eye between which everything lies.
static Range distances_to_things(Pose *pose, const Bvh *bvh, dvec3 eye) {
    const World *world = pose->world;
    vec3s from_anchor = offset_between(world->anchor, eye);
    Range range = {smaller(bvh_clearance(bvh, eye), water_clearance(pose, eye)), 0};
    Box all = box_union(world->bounds, bvh->bounds);
    FOR_EACH (terrain, world->terrains) {
        Transform transform;
        if (!pose_placement(pose, &terrain->placement, &transform))
            continue;
        Box local = {glms_vec3_mul(terrain->size, VEC3(-0.5f, 0, -0.5f)),
                     glms_vec3_mul(terrain->size, VEC3(0.5f, 1, 0.5f))};
        Box box = box_transformed(local, &transform, world->anchor);
        range.min = smaller(range.min, box_distance(box, from_anchor));
        all = box_union(all, box);
    }
    if (!box_is_empty(all))
        range.max =
            glms_vec3_distance(box_center(all), from_anchor) + glms_vec3_norm(box_half_size(all));
    range.max = range.max > 0 ? range.max : 1;
    // Sparks have no boxes of their own, and one this near is not missed.
    float nearest_spark = smaller(0.25f, 0.01f * range.max);
    bool has_sparks = world->fireworks.count + world->particles.count > 0;
    range.min = smaller(range.min, has_sparks ? nearest_spark : range.max);
    return range;
}

// Beyond this, things have the colour of what would be seen without them.
static float fog_horizon(const Scene *scene, const Surroundings *surroundings) {
    const Fog *fog = &surroundings->fog;
    if (!scene->fog || scene->sky || fog->is_layer ||
        !glms_vec3_eqv(fog->color, surroundings->background))
        return INFINITY;
    if (fog->type == FOG_LINEAR)
        return larger(fog->start, fog->end);
    float optical_depth = fog->type == FOG_EXP ? OPAQUE_OPTICAL_DEPTH : sqrtf(OPAQUE_OPTICAL_DEPTH);
    return fog->density > 0 ? optical_depth / fog->density : INFINITY;
}

static Range fit_depth_range(const View *view, Range things, bool precise_depth) {
    if (view->orthographic)
        return (Range){0, 4 * things.max}; // room for what strays from its place at time 0
    // At a given distance, a point in the picture's corner has the least depth.
    float corner_depth = 1 / sqrtf(1 + glms_vec2_norm2(view->half_extent));
    float nearest = smaller(0.05f, things.max * 1e-3f) * (precise_depth ? 0.02f : 1);
    return (Range){larger(0.9f * corner_depth * things.min, nearest), INFINITY};
}

View camera_view(Pose *pose, const Surroundings *surroundings, const Bvh *bvh,
                 ViewRequest request) {
    const Scene *scene = pose->world->scene;
    const Viewpoint *viewpoint = &pose->viewpoint;
    View view = view_from(viewpoint, request.width, request.height);
    view.reference = request.reference;
    view.allows_outlines = !request.reference && scene->quality->detail > 0;
    view.multisampled = scene->quality->antialias == ANTIALIAS_MSAA;
    view.allowed_error = request.reference ? 0 : USUAL_ERROR * scene->quality->detail;

    Range things = distances_to_things(pose, bvh, view.eye);
    if (view.orthographic && bvh->unbounded.count > 0) // what is spawned or set may be anywhere
        things.max = larger(things.max, 100 * view.half_extent.y);
    Range fitted = fit_depth_range(&view, things, request.precise_depth);
    float far = is_given(viewpoint->far) ? viewpoint->far : fitted.max;
    float near = is_given(viewpoint->near) ? viewpoint->near : smaller(fitted.min, far / 2);
    float horizon = fog_horizon(scene, surroundings);
    view_set_depth_range(&view, near, larger(far, near * 1.001f), horizon);
    if (isfinite(horizon) && surroundings->fog.type != FOG_LINEAR)
        view.haze_depth = 0.9f / surroundings->fog.density;
    return view;
}
