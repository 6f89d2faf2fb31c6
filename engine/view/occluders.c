#include "view/occluders.h"

#include "base/sort.h"
#include "view/sighting.h"

// Below this many instances, finding the hidden ones costs more than drawing them.
enum { LEAST_INSTANCES = 48, MOST_UNBOUNDED = 500 };
// What one view's occluders may cost: in triangles, and in pictures' worth of area.
enum { TRIANGLE_BUDGET = 6000, AREA_BUDGET = 12 };
// The least that an occluder spans, as a share of the picture's height.
#define LEAST_SPAN 0.06f
// The least area for each of its triangles, as a share of the picture.
#define LEAST_AREA_PER_TRIANGLE 2e-5f

typedef struct {
    Transform transform;
    SharedMesh *shared;
    Sighting sighting;
    int level;
    bool two_sided;
} Candidate;

static float share_of_picture(const View *view, const Footprint *footprint) {
    return (footprint->right - footprint->left) * (footprint->top - footprint->bottom) /
           ((float)view->width * (float)view->height);
}

static int triangle_count(const Candidate *candidate) {
    return (int)candidate->shared->mesh->levels[candidate->level].index_count / 3;
}

// A coarse level of something convex lies inside it once it is shrunk by its error, and hides
// nearly as much for a fraction of the work.
static void coarsen(Candidate *candidate) {
    const float coarsest_error = 0.03f, inradius = 0.4f; // of a primitive one unit across
    const Mesh *mesh = candidate->shared->mesh;
    while (candidate->level + 1 < mesh->level_count &&
           mesh->levels[candidate->level + 1].error < coarsest_error)
        candidate->level++;
    float shrinking = mesh->levels[candidate->level].error / inradius;
    for (int axis = 0; axis < 3; axis++) {
        vec3s *column = &candidate->transform.basis.col[axis];
        *column = glms_vec3_scale(*column, 1 - shrinking * mesh->error_axes.raw[axis]);
    }
}

static bool consider(Candidate *candidate, Drawables *drawables, Pose *pose, const View *view,
                     const Screen *screen, uint32_t index) {
    const Instance *instance = &drawables->world->instances.items[index];
    Drawable drawable =
        drawable_at(drawables, instance->look, material_clock(drawables, pose, instance));
    candidate->shared = &drawables->meshes.items[drawable.mesh];
    candidate->two_sided = drawable.two_sided;
    if (!drawable.solid || !pose_placement(pose, &instance->placement, &candidate->transform) ||
        !sight_mesh(view, screen, candidate->shared->mesh, &candidate->transform,
                    &candidate->sighting))
        return false;
    vec4s center = glms_vec4(candidate->sighting.center, 1);
    if (view->of_mirror &&
        glms_vec4_dot(view->planes[NEAR_PLANE], center) < candidate->sighting.radius)
        return false; // the mirror may cut it open
    candidate->level =
        choose_level(candidate->shared, candidate->sighting.error_scale, view->allowed_error);
    if (candidate->shared->mesh->is_convex)
        coarsen(candidate);
    const Footprint *footprint = &candidate->sighting.footprint;
    float span = smaller(footprint->right - footprint->left, footprint->top - footprint->bottom);
    return span >= LEAST_SPAN / 3 * (float)view->height &&
           share_of_picture(view, footprint) >=
               LEAST_AREA_PER_TRIANGLE * (float)triangle_count(candidate);
}

void occluders_add_instances(Occlusion *occlusion, Drawables *drawables, Pose *pose,
                             const View *view) {
    bool spares_sky = view->multisampled && drawables->world->scene->sky; // see sky_pass.c
    if (view->reference || (drawables->world->instances.count < LEAST_INSTANCES && !spares_sky))
        return;
    InstanceIndices large = {0};
    // Each thing that may be anywhere would have to be posed to learn its size.
    BvhQuery query = {view, .skips_unbounded = drawables->bvh.unbounded.count > MOST_UNBOUNDED,
                      .least_pixels = LEAST_SPAN * (float)view->height};
    bvh_collect(&drawables->bvh, &query, &large);

    Screen screen = screen_of(view);
    ARRAY(Candidate) candidates = {0};
    ARRAY_RESERVE(candidates, large.count);
    SortItems order = {0}, scratch = {0};
    FOR_EACH (index, large) {
        Candidate candidate;
        if (!consider(&candidate, drawables, pose, view, &screen, *index))
            continue;
        float distance = glms_vec3_norm(candidate.sighting.center);
        ARRAY_PUSH(order, (SortItem){sortable_bits(distance) >> 16, (uint32_t)candidates.count});
        ARRAY_PUSH(candidates, candidate);
    }
    sort_items(&order, &scratch);

    // Nearest first, so that no budget goes on those that are hidden themselves.
    int triangles_left = TRIANGLE_BUDGET;
    float area_left = AREA_BUDGET;
    for (size_t i = 0; i < order.count && area_left > 0; i++) {
        Candidate *candidate = &candidates.items[order.items[i].value];
        const Sighting *sighting = &candidate->sighting;
        if (triangle_count(candidate) > triangles_left ||
            occlusion_hides(occlusion, &sighting->footprint))
            continue;
        occlusion_add(occlusion, shared_mesh_occluder(candidate->shared, candidate->level),
                      &candidate->transform, candidate->two_sided);
        triangles_left -= triangle_count(candidate);
        area_left -= share_of_picture(view, &sighting->footprint);
    }
    ARRAY_FREE(large);
    ARRAY_FREE(candidates);
    ARRAY_FREE(order);
    ARRAY_FREE(scratch);
}
