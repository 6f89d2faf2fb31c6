#include "view/draw_list.h"

#include "format/track.h"
#include "view/sighting.h"

enum { BLOCK_SIZE = 256 }; // candidates that one job takes

// Instances can share a draw when their states are equal.
enum {
    MIRRORED_SHIFT = 0,
    FACING_SHIFT = 1,
    LEVEL_SHIFT = 6,
    GROUP_SHIFT = 10,
    OUTLINE_SHIFT = 42,
    STATE_BITS = 43
};
_Static_assert(ANY_FACING < 32 && MOST_MESH_LEVELS <= 16, "a state's fields must fit");

#define TRANSPARENT_KEY ((uint64_t)1 << 63)

typedef enum { OUT_OF_SIGHT, OCCLUDED, IN_SIGHT } Fate;

// What is known of a candidate before the level of detail is chosen.
typedef struct Sighted {
    DrawnInstance drawn;
    uint64_t state;
    uint32_t look;
    float error_scale, distance, radius;
    uint16_t tile; // of the detail budget
    uint8_t fate, direction;
    bool mirrored, transparent, as_outline;
} Sighted;

typedef struct {
    DrawListRequest request;
    DrawList *list;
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

static void weigh_outline(const Builder *builder, Sighted *sighted, const SharedMesh *shared,
                          const Sighting *sighting, DetailBudget *budget) {
    const DrawListRequest *request = &builder->request;
    // Fog takes the contrast out of an outline, so that it may stray farther.
    float haze = sighted->distance / request->view->haze_depth, clarity = 1 / (1 + haze * haze);
    sighted->error_scale *= larger(clarity, 0.3f);
    vec3s ground = request->drawables->ground_color;
    float slope = request->view->orthographic ? request->view->forward.y : sighting->center.y;
    SeenOutline outline = {&sighting->footprint, shared->winding, clarity,
                           glms_vec3(sighted->drawn.color),
                           .behind = slope < 0 && is_given(ground.r) ? ground : request->backdrop};
    sighted->tile = (uint16_t)detail_budget_add(budget, &builder->screen, &outline);
}

static Fate sight_candidate(const Builder *builder, Sighted *sighted, const Transform *transform,
                            double time, DetailBudget *budget) {
    const DrawListRequest *request = &builder->request;
    const View *view = request->view;
    const Drawables *drawables = request->drawables;
    const SharedMesh *shared =
        &drawables->meshes.items[drawables->of_look.items[sighted->look].mesh];
    Sighting sighting;
    if (!sight_mesh(view, &builder->screen, shared->mesh, transform, &sighting))
        return OUT_OF_SIGHT;
    if (!view->reference && request->occlusion &&
        occlusion_hides(request->occlusion, &sighting.footprint))
        return OCCLUDED;

    const mat3s *basis = &transform->basis;
    Drawable drawable = drawable_at(drawables, sighted->look, time);
    sighted->as_outline = drawable.may_be_outline && sighting_suits_outline(&sighting, view, basis);
    // Facings would split the runs of transparent things, whose order is not free.
    bool whole = view->reference || sighted->as_outline || drawable.two_sided ||
                 drawable.transparent || casts_from_behind(shared, view) ||
                 shared->facings.indices.count == 0;
    sighted->direction =
        whole ? ANY_DIRECTION : (uint8_t)sighting_direction(&sighting, view, shared->mesh, basis);
    sighted->mirrored = !sighted->as_outline && glms_mat3_det(*basis) < 0;
    sighted->transparent = drawable.transparent;
    sighted->error_scale = sighting.error_scale;
    sighted->radius = sighting.radius;
    sighted->distance = view_sorting_distance(view, sighting.center);
    if (shared->mesh->figure.kind == FIGURE_GRID) // wherever its middle is, things stand on it
        sighted->distance = INFINITY;
    sighted->drawn = drawn_instance(transform, view->eye, drawable.color);
    sighted->tile = BUDGET_TILES;
    // A shadow's outline must not change with what else the light sees.
    if (isfinite(sighting.error_scale) && !view->of_light)
        weigh_outline(builder, sighted, shared, &sighting, budget);
    return IN_SIGHT;
}

static void sight_block(void *context, size_t block, size_t worker) {
    const Builder *builder = context;
    DrawList *list = builder->list;
    size_t first = block * BLOCK_SIZE, count = MIN(BLOCK_SIZE, list->candidates.count - first);
    const uint32_t *instances = list->candidates.items + first;
    Pose pose = *builder->request.pose;
    Transform transforms[BLOCK_SIZE];
    bool shown[BLOCK_SIZE];
    pose_instances(&pose, instances, count, transforms, shown);
    for (size_t i = 0; i < count; i++) {
        Sighted *sighted = &list->sighted.items[first + i];
        const Instance *instance = &pose.world->instances.items[instances[i]];
        sighted->look = instance->look;
        double time = material_clock(builder->request.drawables, &pose, instance);
        sighted->fate = shown[i] ? sight_candidate(builder, sighted, &transforms[i], time,
                                                   &list->budgets[worker])
                                 : OUT_OF_SIGHT;
    }
}

// It has no size, so it covers no pixel and takes the coarsest level.
static void add_understudy(DrawList *list, uint32_t instance, Sighted sighted) {
    sighted.fate = IN_SIGHT;
    sighted.direction = ANY_DIRECTION;
    sighted.tile = BUDGET_TILES;
    ARRAY_PUSH(list->candidates, instance);
    ARRAY_PUSH(list->sighted, sighted);
}

// One instance for each way that each group can be drawn.
static void add_understudies(DrawList *list, const Drawables *drawables, const View *view) {
    const World *world = drawables->world;
    uint8_t *added = NEW(uint8_t, world->looks.count + 1); // for each group, a bit for each way
    for (uint32_t i = 0; i < world->instances.count; i++) {
        uint32_t look = world->instances.items[i].look;
        const Drawable *drawable = &drawables->of_look.items[look];
        const Material *material = world->looks.items[look].material;
        bool fades = drawable->animated && node_track(&material->node, &material->opacity);
        const struct {
            bool can_be, transparent, as_outline;
        } ways[] = {{!drawable->transparent || fades, false, false},
                    {drawable->transparent || fades, true, false},
                    {drawable->may_be_outline && view->allows_outlines, false, true}};
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            if (!ways[way].can_be || added[drawable->group] >> way & 1)
                continue;
            added[drawable->group] |= 1 << way;
            add_understudy(list, i,
                           (Sighted){.look = look,
                                     .transparent = ways[way].transparent,
                                     .as_outline = ways[way].as_outline});
        }
    }
    free(added);
}

static void choose_states(DrawList *list, const Drawables *drawables, float allowed_error,
                          const ErrorShares *shares) {
    list->order.count = 0;
    for (uint32_t i = 0; i < list->sighted.count; i++) {
        Sighted *sighted = &list->sighted.items[i];
        list->occluded_count += sighted->fate == OCCLUDED;
        if (sighted->fate != IN_SIGHT)
            continue;
        const Drawable *drawable = &drawables->of_look.items[sighted->look];
        const SharedMesh *shared = &drawables->meshes.items[drawable->mesh];
        if (sighted->as_outline)
            shared = &drawables->meshes.items[shared->outline];
        // An outline's corners are cheap, so it gives up more of its error.
        float share = shares->of_tile[sighted->tile];
        float error = allowed_error * share * (sighted->as_outline ? sqrtf(smaller(share, 1)) : 1);
        error *= drawable->needs_fine_normals ? 0.2f : 1;
        uint64_t level = drawable->keeps_detail
                             ? 0
                             : (uint64_t)choose_level(shared, sighted->error_scale, error);
        uint64_t facing = shared->facings.levels[level].facing_of_direction[sighted->direction];
        if (shared->facings.levels[level].runs[facing].count == 0)
            continue;
        sighted->state = (uint64_t)sighted->as_outline << OUTLINE_SHIFT |
                         (uint64_t)drawable->group << GROUP_SHIFT | level << LEVEL_SHIFT |
                         facing << FACING_SHIFT | (uint64_t)sighted->mirrored << MIRRORED_SHIFT;
        uint64_t key = sighted->transparent
                           ? transparent_key(sighted->distance, list->candidates.items[i])
                           : opaque_key(sighted->state, sighted->distance + sighted->radius);
        ARRAY_PUSH(list->order, (SortItem){key, i});
    }
}

static double clock_start(const DrawListRequest *request, uint32_t index) {
    const Pose *pose = request->pose;
    const Instance *instance = &pose->world->instances.items[index];
    return request->drawables->of_look.items[instance->look].needs_own_draw
               ? pose->time - pose_clock(pose, &instance->placement)
               : 0;
}

static void gather_batches(DrawList *list, const DrawListRequest *request) {
    bool has_pools = request->pose->world->pooled.objects > 0;
    double batch_start = 0;
    ARRAY_RESIZE(list->instances, list->order.count);
    list->batches.count = list->opaque_batch_count = 0;
    uint64_t batch_state = UINT64_MAX;
    for (uint32_t i = 0; i < list->order.count; i++) {
        SortItem item = list->order.items[i];
        const Sighted *sighted = &list->sighted.items[item.value];
        list->instances.items[i] = sighted->drawn;
        uint64_t state = sighted->state | (item.key & TRANSPARENT_KEY);
        double start = has_pools ? clock_start(request, list->candidates.items[item.value]) : 0;
        if (state != batch_state || start != batch_start) {
            Batch batch = {
                .look = sighted->look,
                .first_instance = i,
                .level = state >> LEVEL_SHIFT & 15,
                .facing = state >> FACING_SHIFT & 31,
                .mirrored = state >> MIRRORED_SHIFT & 1,
                .as_outline = sighted->as_outline,
                .clock_start = start,
            };
            ARRAY_PUSH(list->batches, batch);
            list->opaque_batch_count += !(state & TRANSPARENT_KEY);
            batch_state = state;
            batch_start = start;
        }
        Batch *last = &list->batches.items[list->batches.count - 1];
        last->instance_count++;
        last->has_other_looks |= sighted->look != last->look;
    }
}

void draw_list_build(DrawList *list, const DrawListRequest *request) {
    BvhQuery query = {.view = request->view, .occlusion = request->occlusion};
    list->occluded_count = bvh_collect(&request->drawables->bvh, &query, &list->candidates);
    draw_list_arrange(list, request);
}

void draw_list_arrange(DrawList *list, const DrawListRequest *request) {
    const View *view = request->view;
    size_t count = list->candidates.count;
    ARRAY_RESIZE(list->sighted, count);
    memset(list->budgets, 0, sizeof list->budgets);
    Builder builder = {*request, list, screen_of(view)};
    workers_run(request->workers, (count + BLOCK_SIZE - 1) / BLOCK_SIZE, sight_block, &builder);

    if (view->rehearses)
        add_understudies(list, request->drawables, view);
    for (int worker = 1; worker < MOST_WORKERS; worker++)
        detail_budget_merge(&list->budgets[0], &list->budgets[worker]);
    float portion = request->pose->world->terrains.count > 0 ? 0.4f : 1; // terrain has the rest
    ErrorShares shares;
    detail_budget_share(&list->budgets[0], view, portion, &shares);
    choose_states(list, request->drawables, view->allowed_error, &shares);
    sort_items(&list->order, &list->scratch);
    gather_batches(list, request);
}

void draw_list_free(DrawList *list) {
    ARRAY_FREE(list->instances);
    ARRAY_FREE(list->batches);
    ARRAY_FREE(list->candidates);
    ARRAY_FREE(list->sighted);
    ARRAY_FREE(list->order);
    ARRAY_FREE(list->scratch);
}

size_t draw_list_count_before(const DrawList *list, float distance) {
    uint64_t key = transparent_key(distance, 0);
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
