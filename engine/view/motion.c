#include "view/motion.h"

// A change that is this many times the next shutter's is a jump, which leaves no streak.
#define JUMP 4.0f

static float change_between(const Transform *a, const Transform *b) {
    float change = glms_vec3_norm(offset_between(a->origin, b->origin));
    for (int axis = 0; axis < 3; axis++)
        change += glms_vec3_distance(a->basis.col[axis], b->basis.col[axis]);
    return change;
}

// After a jump, it is taken to have come the way that it goes on.
static Transform without_jump(const Transform *before, const Transform *now,
                              const Transform *after) {
    if (change_between(before, now) <= JUMP * change_between(now, after))
        return *before;
    Transform mirrored = {.origin = dvec3_sub(dvec3_scale(now->origin, 2), after->origin)};
    for (int axis = 0; axis < 3; axis++)
        mirrored.basis.col[axis] =
            glms_vec3_sub(glms_vec3_scale(now->basis.col[axis], 2), after->basis.col[axis]);
    return mirrored;
}

static View earlier_view(const View *view, const Viewpoint *before, const Viewpoint *now,
                         const Viewpoint *after) {
    View earlier = view_from(before, view->width, view->height);
    vec2s later_extent = view_from(after, view->width, view->height).half_extent;
    if (glms_vec2_distance(earlier.half_extent, view->half_extent) >
        JUMP * glms_vec2_distance(view->half_extent, later_extent))
        earlier.half_extent = view->half_extent;
    Transform camera = without_jump(&before->transform, &now->transform, &after->transform);
    earlier.eye = camera.origin;
    earlier.right = camera.basis.col[0];
    earlier.up = camera.basis.col[1];
    earlier.forward = glms_vec3_negate(camera.basis.col[2]);
    return earlier;
}

static void add_instance(Movement *movement, uint32_t batch, uint32_t drawn,
                         const Transform *earlier, dvec3 eye) {
    MovingRun *run = movement->runs.count ? &movement->runs.items[movement->runs.count - 1] : NULL;
    if (run && run->batch == batch && run->first_instance + run->instance_count == drawn)
        run->instance_count++;
    else
        ARRAY_PUSH(movement->runs, (MovingRun){batch, drawn, 1});
    EarlierPlace place;
    memcpy(place.rows, drawn_instance(earlier, eye, (vec4s){0}).rows, sizeof place.rows);
    ARRAY_PUSH(movement->places, place);
}

void movement_find(Movement *movement, const Pose *pose, const View *view, const DrawList *list,
                   double shutter) {
    Pose poses[] = {pose_shifted(pose, -shutter), *pose, pose_shifted(pose, shutter)};
    View earlier = earlier_view(view, &poses[0].viewpoint, &pose->viewpoint, &poses[2].viewpoint);
    movement->earlier_view = earlier;
    movement->camera_moves = glms_vec3_norm2(offset_between(view->eye, earlier.eye)) > 0 ||
                             !glms_vec3_eqv(view->forward, earlier.forward) ||
                             !glms_vec3_eqv(view->up, earlier.up) ||
                             view->half_extent.y != earlier.half_extent.y;
    movement->runs.count = movement->places.count = 0;
    for (uint32_t batch = 0; batch < list->opaque_batch_count; batch++) {
        uint32_t first = list->batches.items[batch].first_instance;
        for (uint32_t i = first; i < first + list->batches.items[batch].instance_count; i++) {
            uint32_t instance = list->candidates.items[list->order.items[i].value];
            const Placement *placement = &pose->world->instances.items[instance].placement;
            if (placement_is_fixed(pose->world, placement))
                continue;
            Transform at[COUNT_OF(poses)];
            for (size_t when = 0; when < COUNT_OF(poses); when++)
                pose_placement(&poses[when], placement, &at[when]);
            Transform before = without_jump(&at[0], &at[1], &at[2]);
            if (change_between(&before, &at[1]) > 0 || view->rehearses)
                add_instance(movement, batch, i, &before, view->eye);
        }
    }
}

void movement_free(Movement *movement) {
    ARRAY_FREE(movement->runs);
    ARRAY_FREE(movement->places);
}
