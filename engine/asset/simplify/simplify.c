#include "asset/simplify/simplify.h"

#include "asset/simplify/collapse.h"

#include <float.h>
#include <meshoptimizer.h>

enum {
    FEWEST_TRIANGLES = 8,    // the coarsest level aims for this many
    FEWEST_TO_SIMPLIFY = 24, // a mesh with fewer has only level 0
    MOST_TO_COLLAPSE = 2000, // levels with more are left to meshoptimizer, which is quicker
    COARSE_LEVELS = MOST_MESH_LEVELS - 1,
};

// Each level has this share of the last one's triangles, or less if the levels would run out.
static const double THINNING = 0.66;
// meshoptimizer may stray by this share of the mesh's size; past that it starts losing limbs.
static const float GENTLE_ERROR = 0.005f;

typedef struct {
    Outline outline;
    Draft draft;
    float error;
} Level;

typedef struct {
    Original original;
    Level levels[COARSE_LEVELS];
} Work;

static Outline outline_of(const Draft *draft) {
    Outline outline = {0};
    ARRAY_RESERVE(outline, draft->indices.count);
    FOR_EACH (index, draft->indices)
        ARRAY_PUSH(outline, (OutlineCorner){*index, draft->vertices.items[*index].position});
    return outline;
}

// Texture and colour seams stay in place, but hard edges do not hold it up. Empty if it gets stuck.
static Outline thin_out(const Original *original, Outline source, size_t target) {
    // meshoptimizer's time grows with the vertices that it is given, so it gets only those in use.
    uint32_t *number_of = NEW(uint32_t, original->draft->vertices.count); // plus one
    uint32_t *indices = NEW(uint32_t, source.count);
    Outline used = {0}, result = {0};
    ARRAY_RESERVE(used, 1);
    for (size_t i = 0; i < source.count; i++) {
        uint32_t *number = &number_of[original->unshaded_of[source.items[i].vertex]];
        if (!*number) {
            ARRAY_PUSH(used, source.items[i]);
            *number = (uint32_t)used.count;
        }
        indices[i] = *number - 1;
    }
    size_t count =
        meshopt_simplify(indices, indices, source.count, used.items->place.raw, used.count,
                         sizeof *used.items, MIN(3 * target, source.count), GENTLE_ERROR, 0, NULL);
    for (size_t i = 0; i < count && count / 3 <= target + target / 8; i++)
        ARRAY_PUSH(result, used.items[indices[i]]);
    ARRAY_FREE(used);
    free(indices);
    free(number_of);
    return result;
}

// Each is made from the one before. Gives their number.
static size_t make_outlines(Work *work) {
    const Original *original = &work->original;
    Outline whole = outline_of(original->draft), source = whole;
    Collapser *collapser = NULL;
    double size = (double)whole.count / 3;
    double thinning = fmin(THINNING, pow(FEWEST_TRIANGLES / size, 1.0 / COARSE_LEVELS));
    size_t count = 0;
    for (; count < COARSE_LEVELS && size * thinning > FEWEST_TRIANGLES - 1; count++) {
        size *= thinning;
        Outline outline = {0};
        if (!collapser && size > MOST_TO_COLLAPSE)
            outline = thin_out(original, source, (size_t)size);
        if (!collapser && outline.count == 0)
            collapser = collapser_create(original, source);
        source = collapser ? collapser_reduce(collapser, (size_t)size) : outline;
        work->levels[count].outline = source;
    }
    collapser_destroy(collapser);
    ARRAY_FREE(whole);
    return count;
}

static void finish_level(void *context, size_t index, size_t worker) {
    (void)worker;
    Work *work = context;
    Level *level = &work->levels[index];
    level->draft = dress_level(&work->original, level->outline);
    ARRAY_FREE(level->outline);
    level->error = level->draft.indices.count ? fit_level(&work->original, &level->draft) : NAN;
}

// A vertex costs about as much to draw as a triangle.
static size_t cost_of(const Draft *draft) {
    return draft->indices.count / 3 + draft->vertices.count;
}

static bool can_simplify(const Draft *draft, float radius) {
    // The measuring multiplies four lengths together, in floats.
    if (draft->indices.count / 3 < FEWEST_TO_SIMPLIFY || radius < 1e-6f || radius > 1e8f)
        return false;
    uint32_t *points = draft_indices_by_position(draft);
    bool has_fan = has_huge_fan(points, draft->indices.count, draft->vertices.count);
    free(points);
    return !has_fan;
}

void mesh_add_levels(Mesh *mesh, const Draft *draft, Workers *workers) {
    mesh_add_level(mesh, draft, 0);
    if (!can_simplify(draft, mesh->radius))
        return;
    Work work = {.original = original_create(draft)};
    size_t count = make_outlines(&work), cost = cost_of(draft);
    workers_run(workers, count, finish_level, &work);
    original_free(&work.original);
    for (Level *level = work.levels; level < work.levels + count; level++) {
        if (isfinite(level->error) && cost_of(&level->draft) < cost) {
            cost = cost_of(&level->draft);
            mesh_add_level(mesh, &level->draft, larger(level->error, FLT_EPSILON * mesh->radius));
        }
        draft_free(&level->draft);
    }
}
