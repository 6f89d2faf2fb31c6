#include "view/draw_list.h"

#include "view/sighting.h"

enum { BLOCK_SIZE = 256 }; // candidates that one job takes

// Instances can share a draw when their states are equal.
enum { MIRRORED_SHIFT = 0, FACING_SHIFT = 1, LEVEL_SHIFT = 6, GROUP_SHIFT = 10, STATE_BITS = 42 };
_Static_assert(ANY_FACING < 32 && MOST_MESH_LEVELS <= 16, "a state's fields must fit");

#define TRANSPARENT_KEY ((uint64_t)1 << 63)
#define OCCLUDED_KEY (UINT64_MAX - 1)
#define UNSEEN_KEY UINT64_MAX

typedef struct {
    DrawList *list;
    const Drawables *drawables;
    const Pose *pose;
    const View *view;
    const Occlusion *occlusion;
    Screen screen;
} Builder;

// Near to far, so that the depth test spares the shading of what is hidden, but only by doublings
// of distance, so that batches stay long. Going by the far side puts floors after what is on them.
static uint64_t opaque_key(uint64_t state, float far_side) {
    uint64_t bits = sortable_bits(far_side), doubling = bits >> 23, within = bits >> 18 & 31;
    return (doubling << STATE_BITS | state) << 5 | within;
}

// Far to near; at equal distances, in the order of the file.
static uint64_t transparent_key(float distance, uint32_t instance) {
    return TRANSPARENT_KEY | (uint64_t)(INT32_MAX - sortable_bits(distance)) << 32 | instance;
}

static float sorting_distance(const View *view, vec3s center) {
    return view->orthographic ? glms_vec3_dot(center, view->forward) : glms_vec3_norm(center);
}

static uint64_t place_candidate(const Builder *builder, size_t candidate,
                                const Transform *transform) {
    DrawList *list = builder->list;
    const View *view = builder->view;
    uint32_t instance = list->candidates.items[candidate];
    uint32_t look = builder->drawables->world->instances.items[instance].look;
    const SharedMesh *shared =
        &builder->drawables->meshes.items[builder->drawables->of_look.items[look].mesh];
    Sighting sighting;
    if (!sight_mesh(view, &builder->screen, shared->mesh, transform, &sighting))
        return UNSEEN_KEY;
    if (!view->reference && occlusion_hides(builder->occlusion, &sighting.footprint))
        return OCCLUDED_KEY;

    const mat3s *basis = &transform->basis;
    Drawable drawable = drawable_at(builder->drawables, look, builder->pose->time);
    // Facings would split the runs of transparent things, whose order is not free.
    int facing = drawable.two_sided || drawable.transparent
                     ? ANY_FACING
                     : sighting_facing(&sighting, view, shared, basis);
    if (shared->facings.levels[sighting.level].runs[facing].count == 0)
        return UNSEEN_KEY;
    uint64_t state = (uint64_t)drawable.group << GROUP_SHIFT |
                     (uint64_t)sighting.level << LEVEL_SHIFT | (uint64_t)facing << FACING_SHIFT |
                     (uint64_t)(glms_mat3_det(*basis) < 0) << MIRRORED_SHIFT;
    list->states.items[candidate] = state;

    vec3s origin = offset_between(view->eye, transform->origin);
    DrawnInstance *drawn = &list->unsorted.items[candidate];
    for (int row = 0; row < 3; row++)
        drawn->rows[row] =
            VEC4(basis->raw[0][row], basis->raw[1][row], basis->raw[2][row], origin.raw[row]);
    drawn->color = drawable.color;

    float distance = sorting_distance(view, sighting.center);
    return drawable.transparent ? transparent_key(distance, instance)
                                : opaque_key(state, distance + sighting.radius);
}

static void place_block(void *context, size_t block, size_t worker) {
    (void)worker;
    const Builder *builder = context;
    DrawList *list = builder->list;
    size_t first = block * BLOCK_SIZE, count = MIN(BLOCK_SIZE, list->candidates.count - first);
    Pose pose = *builder->pose;
    Transform transforms[BLOCK_SIZE];
    bool shown[BLOCK_SIZE];
    pose_instances(&pose, list->candidates.items + first, count, transforms, shown);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = shown[i] ? place_candidate(builder, first + i, &transforms[i]) : UNSEEN_KEY;
        list->order.items[first + i] = (SortItem){key, (uint32_t)(first + i)};
    }
}

static void drop_unseen(DrawList *list) {
    size_t kept = 0;
    FOR_EACH (item, list->order) {
        SortItem copy = *item;
        list->occluded_count += copy.key == OCCLUDED_KEY;
        list->order.items[kept] = copy;
        kept += copy.key < OCCLUDED_KEY;
    }
    list->order.count = kept;
}

static void gather_batches(DrawList *list, const World *world) {
    ARRAY_RESIZE(list->instances, list->order.count);
    list->batches.count = list->opaque_batch_count = 0;
    uint64_t batch_state = UINT64_MAX;
    for (uint32_t i = 0; i < list->order.count; i++) {
        SortItem item = list->order.items[i];
        list->instances.items[i] = list->unsorted.items[item.value];
        uint64_t state = list->states.items[item.value] | (item.key & TRANSPARENT_KEY);
        if (state != batch_state) {
            Batch batch = {
                .look = world->instances.items[list->candidates.items[item.value]].look,
                .first_instance = i,
                .level = state >> LEVEL_SHIFT & 15,
                .facing = state >> FACING_SHIFT & 31,
                .mirrored = state >> MIRRORED_SHIFT & 1,
            };
            ARRAY_PUSH(list->batches, batch);
            list->opaque_batch_count += !(state & TRANSPARENT_KEY);
            batch_state = state;
        }
        list->batches.items[list->batches.count - 1].instance_count++;
    }
}

void draw_list_build(DrawList *list, const Drawables *drawables, const Pose *pose, const View *view,
                     const Occlusion *occlusion, Workers *workers) {
    BvhQuery query = {.view = view, .occlusion = occlusion};
    list->occluded_count = bvh_collect(&drawables->bvh, &query, &list->candidates);
    size_t count = list->candidates.count;
    ARRAY_RESIZE(list->unsorted, count);
    ARRAY_RESIZE(list->states, count);
    ARRAY_RESIZE(list->order, count);
    Builder builder = {list, drawables, pose, view, occlusion, screen_of(view)};
    workers_run(workers, (count + BLOCK_SIZE - 1) / BLOCK_SIZE, place_block, &builder);
    drop_unseen(list);
    sort_items(&list->order, &list->scratch);
    gather_batches(list, drawables->world);
}

void draw_list_free(DrawList *list) {
    ARRAY_FREE(list->instances);
    ARRAY_FREE(list->batches);
    ARRAY_FREE(list->candidates);
    ARRAY_FREE(list->unsorted);
    ARRAY_FREE(list->states);
    ARRAY_FREE(list->order);
    ARRAY_FREE(list->scratch);
}

size_t draw_list_turn_of(const DrawList *list, const View *view, vec3s center) {
    uint64_t key = transparent_key(sorting_distance(view, center), 0);
    size_t low = 0, high = list->order.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->order.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t draw_list_count_objects(const DrawList *list, const World *world) {
    SortItems drawn = {0}, scratch = {0};
    FOR_EACH (item, list->order)
        ARRAY_PUSH(drawn, (SortItem){.key = list->candidates.items[item->value]});
    sort_items(&drawn, &scratch);
    // An object's parts are consecutive, so it is a new one if any starts since the last part.
    size_t count = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        uint64_t part = drawn.items[i].key, after_previous = i > 0 ? drawn.items[i - 1].key + 1 : 0;
        while (part > after_previous && !world->instances.items[part].starts_object)
            part--;
        count += world->instances.items[part].starts_object;
    }
    ARRAY_FREE(drawn);
    ARRAY_FREE(scratch);
    return count;
}
