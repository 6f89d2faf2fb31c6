#include "asset/draft.h"

#include <meshoptimizer.h>
#include <string.h>

// Faces that meet at more than 40 degrees keep a hard edge between them.
static const float CREASE_COSINE = 0.766f;
// These bound the work at a point where thousands of faces meet.
enum { MOST_FACES_AVERAGED = 64, LARGEST_FAN = 4096 };

uint32_t draft_add_vertex(Draft *draft, DraftVertex vertex) {
    ARRAY_PUSH(draft->vertices, vertex);
    return (uint32_t)draft->vertices.count - 1;
}

void draft_add_triangle(Draft *draft, uint32_t a, uint32_t b, uint32_t c) {
    ARRAY_PUSH(draft->indices, a);
    ARRAY_PUSH(draft->indices, b);
    ARRAY_PUSH(draft->indices, c);
}

void draft_add_fan(Draft *draft, uint32_t count) {
    uint32_t first = (uint32_t)draft->vertices.count - count;
    for (uint32_t i = 2; i < count; i++)
        draft_add_triangle(draft, first, first + i - 1, first + i);
}

void draft_free(Draft *draft) {
    ARRAY_FREE(draft->vertices);
    ARRAY_FREE(draft->indices);
}

void draft_weld(Draft *draft) {
    DraftVertex *vertices = draft->vertices.items;
    uint32_t *indices = draft->indices.items, *remap = NEW(uint32_t, draft->vertices.count);
    size_t kept = meshopt_generateVertexRemap(remap, indices, draft->indices.count, vertices,
                                              draft->vertices.count, sizeof *vertices);
    meshopt_remapIndexBuffer(indices, indices, draft->indices.count, remap);
    draft->vertices.items = NEW(DraftVertex, kept);
    meshopt_remapVertexBuffer(draft->vertices.items, vertices, draft->vertices.count,
                              sizeof *vertices, remap);
    draft->vertices.count = draft->vertices.capacity = kept;
    free(vertices);
    free(remap);
}

uint32_t *draft_indices_by_position(const Draft *draft) {
    uint32_t *indices = NEW(uint32_t, draft->indices.count);
    meshopt_generateShadowIndexBuffer(indices, draft->indices.items, draft->indices.count,
                                      draft->vertices.items, draft->vertices.count, sizeof(vec3s),
                                      sizeof(DraftVertex));
    return indices;
}

bool has_huge_fan(const uint32_t *indices, size_t count, size_t vertex_count) {
    uint32_t *uses = NEW(uint32_t, vertex_count);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++)
        found = ++uses[indices[i]] > LARGEST_FAN;
    free(uses);
    return found;
}

Occurrences occurrences_find(const uint32_t *keys, size_t count, size_t key_limit) {
    Occurrences found = {NEW(uint32_t, key_limit + 2), NEW(uint32_t, count)};
    for (size_t i = 0; i < count; i++)
        found.starts[keys[i] + 2]++;
    for (size_t key = 0; key < key_limit; key++)
        found.starts[key + 2] += found.starts[key + 1];
    for (size_t i = 0; i < count; i++)
        found.places[found.starts[keys[i] + 1]++] = (uint32_t)i;
    return found;
}

void occurrences_free(Occurrences *occurrences) {
    free(occurrences->starts);
    free(occurrences->places);
}

vec3s triangle_normal(vec3s a, vec3s b, vec3s c) {
    dvec3 u = dvec3_sub(dvec3_from(b), dvec3_from(a)), v = dvec3_sub(dvec3_from(c), dvec3_from(a));
    return unit_or(dvec3_cross(u, v), VEC3(0, 0, 0));
}

// `turn` steps round the triangle that `corner` is in.
static vec3s corner_position(const Draft *draft, size_t corner, size_t turn) {
    return draft_corner(draft, corner / 3, (corner + turn) % 3)->position;
}

static vec3s corner_face_normal(const Draft *draft, size_t corner) {
    corner -= corner % 3;
    return triangle_normal(corner_position(draft, corner, 0), corner_position(draft, corner, 1),
                           corner_position(draft, corner, 2));
}

static float corner_angle(const Draft *draft, size_t corner) {
    dvec3 apex = dvec3_from(corner_position(draft, corner, 0));
    vec3s sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = unit_or(dvec3_sub(dvec3_from(corner_position(draft, corner, i + 1)), apex),
                           VEC3(0, 0, 0));
    return acosf(clamp(glms_vec3_dot(sides[0], sides[1]), -1, 1));
}

static bool has_same_bits(const void *vertex, const void *other) {
    return memcmp(vertex, other, sizeof(DraftVertex)) == 0;
}

// Adds a vertex to `result` for each of the corners that meet at one point, unless an equal one is
// there. Faces count by their angle at the point (Thürmer and Wüthrich, 1998).
static void add_shaded_corners(const Draft *draft, const uint32_t *corners, size_t count,
                               Draft *result) {
    vec3s faces[MOST_FACES_AVERAGED];
    float angles[MOST_FACES_AVERAGED];
    size_t face_count = MIN(count, MOST_FACES_AVERAGED), first_vertex = result->vertices.count;
    for (size_t i = 0; i < face_count; i++) {
        faces[i] = corner_face_normal(draft, corners[i * count / face_count]);
        angles[i] = corner_angle(draft, corners[i * count / face_count]);
    }
    for (size_t i = 0; i < count; i++) {
        DraftVertex vertex = draft->vertices.items[draft->indices.items[corners[i]]];
        if (vec3_is_zero(vertex.normal)) {
            vec3s own = count == face_count ? faces[i] : corner_face_normal(draft, corners[i]);
            vec3s sum = {0};
            for (size_t j = 0; j < face_count; j++)
                if (glms_vec3_dot(own, faces[j]) > CREASE_COSINE)
                    sum = glms_vec3_muladds(faces[j], angles[j], sum);
            vertex.normal = vec3_is_zero(sum) ? own : unit_or(dvec3_from(sum), VEC3(0, 0, 0));
        }
        // Most corners equal the one before; draft_weld finds the rest.
        size_t last = result->vertices.count - 1;
        if (last + 1 == first_vertex || !has_same_bits(&result->vertices.items[last], &vertex))
            last = draft_add_vertex(result, vertex);
        result->indices.items[corners[i]] = (uint32_t)last;
    }
}

static void fill_in_normals(Draft *draft) {
    uint32_t *points = draft_indices_by_position(draft);
    Occurrences corners = occurrences_find(points, draft->indices.count, draft->vertices.count);
    Draft result = {.has_uvs = draft->has_uvs,
                    .has_second_uvs = draft->has_second_uvs,
                    .has_colors = draft->has_colors};
    ARRAY_RESIZE(result.indices, draft->indices.count);
    for (size_t point = 0; point < draft->vertices.count; point++)
        add_shaded_corners(draft, &corners.places[corners.starts[point]],
                           corners.starts[point + 1] - corners.starts[point], &result);
    occurrences_free(&corners);
    free(points);
    draft_free(draft);
    *draft = result;
}

static void mend_vertex(DraftVertex *vertex) {
    // Adding zero turns -0 into 0, which welding would tell apart.
    vertex->position = glms_vec3_adds(vertex->position, 0);
    vertex->normal = unit_or(dvec3_from(vertex->normal), VEC3(0, 0, 0));
    if (!isfinite(vertex->uv.x) || !isfinite(vertex->uv.y))
        vertex->uv = VEC2(0, 0);
    if (!isfinite(vertex->second_uv.x) || !isfinite(vertex->second_uv.y))
        vertex->second_uv = VEC2(0, 0);
    for (int channel = 0; channel < 4; channel++)
        vertex->color[channel] = clamp(vertex->color[channel], 0, 1);
}

void draft_mend(Draft *draft) {
    bool lacks_normals = false;
    FOR_EACH (vertex, draft->vertices) {
        mend_vertex(vertex);
        lacks_normals |= vec3_is_zero(vertex->normal);
    }
    size_t kept = 0;
    for (size_t corner = 0; corner + 3 <= draft->indices.count; corner += 3) {
        if (vec3_is_zero(corner_face_normal(draft, corner)))
            continue;
        memmove(&draft->indices.items[kept], &draft->indices.items[corner], 3 * sizeof(uint32_t));
        kept += 3;
    }
    draft->indices.count = kept;
    if (kept == 0)
        return;
    if (lacks_normals)
        fill_in_normals(draft);
    draft_weld(draft);
}
