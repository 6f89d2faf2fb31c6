// The instances that one view may show, in batches that can each be one draw.
#pragma once

#include "base/sort.h"
#include "view/detail_budget.h"
#include "view/drawables.h"

// Laid out as the instance attributes of shaders/surface/instance.glsl.
typedef struct {
    vec4s rows[3]; // from the mesh to the eye-relative world
    vec4s color;
} DrawnInstance;

static inline DrawnInstance drawn_instance(const Transform *transform, dvec3 eye, vec4s color) {
    DrawnInstance drawn = {.color = color};
    const mat3s *basis = &transform->basis;
    vec3s origin = offset_between(eye, transform->origin);
    for (int row = 0; row < 3; row++)
        drawn.rows[row] =
            VEC4(basis->raw[0][row], basis->raw[1][row], basis->raw[2][row], origin.raw[row]);
    return drawn;
}

typedef struct {
    uint32_t look; // of the first instance; the others differ from it only in colour
    uint32_t first_instance, instance_count;
    uint8_t level, facing;
    bool mirrored;
    bool as_outline; // `level` is then of the mesh's outline
    bool has_other_looks;
    double clock_start; // of its material; 0 unless it was spawned
} Batch;

// A zeroed one is empty. It keeps its memory from frame to frame.
typedef struct {
    ARRAY(DrawnInstance) instances;
    ARRAY(Batch) batches; // the opaque ones from near to far, then the others from far to near
    size_t opaque_batch_count;
    size_t occluded_count;

    InstanceIndices candidates;
    ARRAY(struct Sighted) sighted; // by candidate
    DetailBudget budgets[MOST_WORKERS];
    SortItems order, scratch;
} DrawList;

typedef struct {
    const Drawables *drawables;
    const Pose *pose;
    const View *view;
    const Occlusion *occlusion; // already holds the view's occluders
    vec3s backdrop;             // a colour that things are likely to be seen against
    Workers *workers;
} DrawListRequest;

void draw_list_build(DrawList *list, const DrawListRequest *request);
// The second half of that, for a list whose `candidates` are given. `occlusion` may be NULL.
void draw_list_arrange(DrawList *list, const DrawListRequest *request);
void draw_list_free(DrawList *list);

// How many instances are to be drawn before something transparent at this sorting distance.
size_t draw_list_count_before(const DrawList *list, float distance);
// How many objects have a part in the list.
size_t draw_list_count_objects(const DrawList *list, const World *world);
