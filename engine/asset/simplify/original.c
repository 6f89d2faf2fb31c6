#include "asset/simplify/original.h"

#include <meshoptimizer.h>
#include <stddef.h>

float triangle_area(const Draft *draft, size_t triangle) {
    vec3s a = draft_corner(draft, triangle, 0)->position;
    return glms_vec3_norm(
               glms_vec3_cross(glms_vec3_sub(draft_corner(draft, triangle, 1)->position, a),
                               glms_vec3_sub(draft_corner(draft, triangle, 2)->position, a))) /
           2;
}

DraftVertex triangle_blend(const Draft *draft, size_t triangle, vec3s weights) {
    DraftVertex sum = {0};
    for (size_t i = 0; i < 3; i++) {
        const DraftVertex *corner = draft_corner(draft, triangle, i);
        sum.position = glms_vec3_muladds(corner->position, weights.raw[i], sum.position);
        sum.normal = glms_vec3_muladds(corner->normal, weights.raw[i], sum.normal);
        sum.uv = glms_vec2_muladds(corner->uv, weights.raw[i], sum.uv);
        for (int channel = 0; channel < 4; channel++)
            sum.color[channel] += corner->color[channel] * weights.raw[i];
    }
    return sum;
}

float color_distance(const DraftVertex *a, const DraftVertex *b) {
    float most = 0;
    for (int channel = 0; channel < 4; channel++)
        most = larger(most, fabsf(a->color[channel] - b->color[channel]));
    return most;
}

static uint32_t *counting_up(size_t count) {
    uint32_t *numbers = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

// For each vertex, the first that has the same position and, if `painted`, the same uv and colour.
static uint32_t *first_alike(const Draft *draft, bool painted) {
    const DraftVertex *vertices = draft->vertices.items;
    const struct meshopt_Stream streams[] = {
        {&vertices->position, sizeof vertices->position, sizeof *vertices},
        {&vertices->uv, sizeof vertices->uv + sizeof vertices->second_uv, sizeof *vertices},
        {&vertices->color, sizeof vertices->color, sizeof *vertices},
    };
    // The library wants whole triangles.
    size_t count = draft->vertices.count, padded = (count + 2) / 3 * 3;
    uint32_t *firsts = counting_up(padded);
    for (size_t i = count; i < padded; i++)
        firsts[i] = 0;
    meshopt_generateShadowIndexBufferMulti(firsts, firsts, padded, count, streams,
                                           painted ? COUNT_OF(streams) : 1);
    return firsts;
}

static uint32_t root_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static uint32_t *find_charts(const Draft *draft, const uint32_t *unshaded_of) {
    uint32_t *parents = counting_up(draft->vertices.count);
    for (size_t i = 0; i < draft->indices.count; i++) {
        uint32_t first = root_of(parents, unshaded_of[draft->indices.items[i - i % 3]]);
        parents[root_of(parents, unshaded_of[draft->indices.items[i]])] = first;
    }
    for (uint32_t i = 0; i < draft->vertices.count; i++)
        parents[i] = root_of(parents, unshaded_of[i]);
    return parents;
}

// Whether a third of its points lie on a crease.
static bool has_hard_edges(const Draft *draft, const uint32_t *point_of) {
    bool *on_crease = NEW(bool, draft->vertices.count);
    const DraftVertex *vertices = draft->vertices.items;
    size_t points = 0, creased = 0;
    for (size_t i = 0; i < draft->vertices.count; i++) {
        uint32_t point = point_of[i];
        bool parts = glms_vec3_dot(vertices[i].normal, vertices[point].normal) < CREASE_COSINE;
        points += point == i;
        creased += parts && !on_crease[point];
        on_crease[point] |= parts;
    }
    free(on_crease);
    return 3 * creased > points;
}

Original original_create(const Draft *draft) {
    Original original = {.draft = draft,
                         .tree = triangle_tree_build(draft),
                         .point_of = first_alike(draft, false),
                         .unshaded_of = first_alike(draft, true)};
    size_t count = draft->vertices.count;
    original.vertices_at = occurrences_find(original.point_of, count, count);
    original.chart_of = find_charts(draft, original.unshaded_of);
    for (size_t i = 0; i < count; i++)
        original.has_seams |= original.point_of[i] != original.unshaded_of[i];
    original.has_hard_edges = has_hard_edges(draft, original.point_of);
    double area = 0, uv_area = 0;
    for (size_t i = 0; i < draft->indices.count / 3; i++) {
        vec2s a = draft_corner(draft, i, 0)->uv;
        area += triangle_area(draft, i);
        uv_area += fabsf(glms_vec2_cross(glms_vec2_sub(draft_corner(draft, i, 1)->uv, a),
                                         glms_vec2_sub(draft_corner(draft, i, 2)->uv, a)));
    }
    original.area = (float)area;
    original.uv_density = (float)sqrt(uv_area / 2 / area);
    return original;
}

void original_free(Original *original) {
    triangle_tree_free(&original->tree);
    occurrences_free(&original->vertices_at);
    free(original->point_of);
    free(original->unshaded_of);
    free(original->chart_of);
}
