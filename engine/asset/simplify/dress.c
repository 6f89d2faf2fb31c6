// At a seam or a hard edge the original has several vertices in one place. Each corner of a coarse
// triangle takes the one that suits the piece of surface which the triangle stands for.
#include "asset/simplify/original.h"

#include <string.h>

enum { MOST_CHOICES = 32 };

// Corners share a vertex unless they make a crease. Among hard edges one normal may shade a whole
// face, so there theirs must be within 14 degrees.
static const float HARD_SHARING_COSINE = 0.97f;
// A texture stretched this many times more than usual has been dragged across a seam.
static const float MOST_STRETCH = 4;

// The original surface under the middle of a coarse triangle.
typedef struct {
    uint32_t triangle, chart;
    DraftVertex middle;
    float uv_density;
} Home;

static Home find_home(const Original *original, vec3s middle, vec3s facing, Nearest *nearest) {
    const Draft *draft = original->draft;
    triangle_tree_find(&original->tree, middle, facing, 0, nearest);
    Home home = {nearest->triangle, original->chart_of[draft->indices.items[3 * nearest->triangle]],
                 triangle_blend(draft, nearest->triangle, nearest->weights), original->uv_density};
    for (size_t i = 0; i < 3; i++) {
        const DraftVertex *from = draft_corner(draft, home.triangle, i);
        const DraftVertex *to = draft_corner(draft, home.triangle, (i + 1) % 3);
        home.uv_density = larger(glms_vec2_distance(from->uv, to->uv) /
                                     glms_vec3_distance(from->position, to->position),
                                 home.uv_density);
    }
    return home;
}

static const DraftVertex *nearest_corner(const Draft *draft, size_t triangle, vec3s point) {
    const DraftVertex *nearest = draft_corner(draft, triangle, 0);
    for (size_t i = 1; i < 3; i++)
        if (glms_vec3_distance2(draft_corner(draft, triangle, i)->position, point) <
            glms_vec3_distance2(nearest->position, point))
            nearest = draft_corner(draft, triangle, i);
    return nearest;
}

// `home` is NULL for a mesh with no seams.
static DraftVertex dress_corner(const Original *original, uint32_t point, vec3s facing,
                                const Home *home) {
    const Draft *draft = original->draft;
    const uint32_t *choices = original->vertices_at.places + original->vertices_at.starts[point];
    size_t count = original->vertices_at.starts[point + 1] - original->vertices_at.starts[point];
    DraftVertex corner = draft->vertices.items[point];
    const DraftVertex *paint = home ? nearest_corner(draft, home->triangle, corner.position) : NULL;
    float best_agreement = -INFINITY, least_shift = INFINITY;
    float most_shift = home ? 1e-5f + MOST_STRETCH * home->uv_density *
                                          glms_vec3_distance(corner.position, home->middle.position)
                            : 0;
    for (size_t i = 0; i < count; i += 1 + count / MOST_CHOICES) {
        const DraftVertex *choice = &draft->vertices.items[choices[i]];
        float agreement = glms_vec3_dot(choice->normal, facing);
        if (agreement > best_agreement)
            best_agreement = agreement, corner.normal = choice->normal,
            corner.binding = choice->binding;
        if (!home || original->chart_of[choices[i]] != home->chart)
            continue;
        float shift = glms_vec2_distance(choice->uv, home->middle.uv);
        if (shift <= most_shift && shift < least_shift)
            least_shift = shift, paint = choice;
    }
    if (paint) {
        corner.uv = paint->uv;
        corner.second_uv = paint->second_uv;
        memcpy(corner.color, paint->color, sizeof corner.color);
    }
    return corner;
}

static bool can_share(const DraftVertex *a, const DraftVertex *b, float least_cosine) {
    return glms_vec3_dot(a->normal, b->normal) > least_cosine && glms_vec2_eqv(a->uv, b->uv) &&
           glms_vec2_eqv(a->second_uv, b->second_uv) && color_distance(a, b) == 0;
}

// Vertices at one point are chained: `newest_at` leads to the last, and `older` on from each. Both
// hold an index plus one.
typedef struct {
    Draft level;
    uint32_t *newest_at, *older;
    float least_cosine;
} Sharing;

static void add_corner(Sharing *sharing, uint32_t point, DraftVertex corner) {
    uint32_t found = sharing->newest_at[point];
    for (int tries = 0; found && !can_share(&sharing->level.vertices.items[found - 1], &corner,
                                            sharing->least_cosine);)
        found = ++tries < MOST_CHOICES ? sharing->older[found - 1] : 0;
    if (!found) {
        found = draft_add_vertex(&sharing->level, corner) + 1;
        sharing->older[found - 1] = sharing->newest_at[point];
        sharing->newest_at[point] = found;
    }
    ARRAY_PUSH(sharing->level.indices, found - 1);
}

Draft dress_level(const Original *original, Outline outline) {
    const Draft *draft = original->draft;
    Sharing sharing = {{.has_uvs = draft->has_uvs,
                        .has_second_uvs = draft->has_second_uvs,
                        .has_colors = draft->has_colors},
                       NEW(uint32_t, draft->vertices.count),
                       NEW(uint32_t, outline.count),
                       original->has_hard_edges ? HARD_SHARING_COSINE : CREASE_COSINE};
    ARRAY_RESERVE(sharing.level.vertices, outline.count / 6);
    Nearest nearest = {0};
    for (size_t first = 0; first < outline.count; first += 3) {
        const OutlineCorner *corners = &outline.items[first];
        vec3s middle = {0};
        for (int i = 0; i < 3; i++)
            middle = glms_vec3_muladds(corners[i].place, 1.0f / 3, middle);
        vec3s facing = triangle_normal(corners[0].place, corners[1].place, corners[2].place);
        if (glms_vec3_norm2(facing) == 0)
            continue;
        Home home = original->has_seams ? find_home(original, middle, facing, &nearest) : (Home){0};
        for (int i = 0; i < 3; i++) {
            uint32_t point = original->point_of[corners[i].vertex];
            DraftVertex corner =
                dress_corner(original, point, facing, original->has_seams ? &home : NULL);
            corner.position = corners[i].place;
            add_corner(&sharing, point, corner);
        }
    }
    free(sharing.newest_at);
    free(sharing.older);
    return sharing.level;
}
