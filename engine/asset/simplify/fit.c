// A level is compared with the original at points spread evenly over it, much as Metro does
// (Cignoni, Rocchini and Scopigno, 1998). Simplifying leaves a level inside every bulge, so the
// same points first pull it out until it straddles the original, unless that has hard edges.
#include "asset/mesh.h"
#include "asset/simplify/original.h"

enum { SAMPLES_PER_TRIANGLE = 4, EXTRA_SAMPLES = 400, MOST_SAMPLES = 100000, FITTING_ROUNDS = 4 };
enum { CHECKS_PER_TRIANGLE = 16, FEWEST_CHECKS = 20000 };

// The error is the greater of this share of the typical (root mean square) deviation and
// FARTHEST_SHARE of the farthest.
static const float TYPICAL_SHARE = 1.5f;
// A wrong shade over a triangle counts as a displacement of this share of the triangle's size.
// Among hard edges it is mostly one face taken for the next, which errs both ways and averages out.
static const float SHADE_SHARE = 0.25f, HARD_SHADE_SHARE = 0.2f;
// Among hard edges, a sample whose normal is further off than this lies across one.
static const float SAME_FACE_COSINE = 0.9f;

typedef struct {
    DraftVertex truth;
    uint32_t triangle; // the level's nearest, and the place on it
    vec3s weights;
} Sample;

typedef ARRAY(Sample) Samples;

static vec3s face_normal(const Draft *draft, size_t triangle) {
    return triangle_normal(draft_corner(draft, triangle, 0)->position,
                           draft_corner(draft, triangle, 1)->position,
                           draft_corner(draft, triangle, 2)->position);
}

// The R2 sequence (Roberts, 2018), folded into a triangle.
static vec3s spread_weights(size_t index) {
    float u = (float)(uint32_t)(index * 3242174889u) * 0x1p-32f;
    float v = (float)(uint32_t)(index * 2447445414u) * 0x1p-32f;
    return u + v > 1 ? VEC3(u + v - 1, 1 - u, 1 - v) : VEC3(1 - u - v, u, v);
}

static Samples take_samples(const Original *original, const Draft *level, size_t wanted) {
    const Draft *draft = original->draft;
    TriangleTree tree = triangle_tree_build(level);
    Samples samples = {0};
    Nearest nearest = {0};
    double due = 0.5;
    for (size_t i = 0; i < draft->indices.count / 3; i++) {
        due += (double)triangle_area(draft, i) / original->area * (double)wanted;
        while ((double)samples.count + 1 <= due) {
            DraftVertex truth = triangle_blend(draft, i, spread_weights(samples.count + 1));
            truth.normal = glms_vec3_normalize(truth.normal);
            triangle_tree_find(&tree, truth.position, face_normal(draft, i), 0, &nearest);
            ARRAY_PUSH(samples, (Sample){truth, nearest.triangle, nearest.weights});
        }
    }
    triangle_tree_free(&tree);
    return samples;
}

typedef struct {
    vec3s sum;
    float weight;
} Pull;

static void pull_on(Pull *pull, vec3s towards, float weight) {
    pull->sum = glms_vec3_muladds(towards, weight, pull->sum);
    pull->weight += weight;
}

// The added weight holds back a vertex that few samples pull on.
static vec3s pulled(vec3s value, Pull pull) {
    return glms_vec3_muladds(pull.sum, 1 / (pull.weight + 0.5f), value);
}

// One step towards the least-squares fit. Vertices that share a point move as one.
static void pull_towards(Draft *level, const uint32_t *points, const vec3s *faces, Samples samples,
                         bool has_hard_edges) {
    Pull *moves = NEW(Pull, level->vertices.count), *turns = NEW(Pull, level->vertices.count);
    FOR_EACH (sample, samples) {
        DraftVertex own = triangle_blend(level, sample->triangle, sample->weights);
        vec3s normal = glms_vec3_normalize(own.normal);
        vec3s turn = glms_vec3_sub(sample->truth.normal, normal);
        if (glms_vec3_dot(sample->truth.normal, normal) <= (has_hard_edges ? SAME_FACE_COSINE : 0))
            continue; // it belongs to a piece that this level has lost
        size_t first = 3 * (size_t)sample->triangle;
        for (size_t i = 0; i < 3; i++)
            pull_on(&turns[level->indices.items[first + i]], turn, sample->weights.raw[i]);
        if (has_hard_edges)
            continue;
        vec3s face = faces[sample->triangle];
        vec3s gap = glms_vec3_sub(sample->truth.position, own.position);
        vec3s rise = glms_vec3_scale(face, glms_vec3_dot(face, gap));
        for (size_t i = 0; i < 3; i++)
            pull_on(&moves[points[first + i]], rise, sample->weights.raw[i]);
    }
    DraftVertex *vertices = level->vertices.items;
    for (size_t i = 0; i < level->vertices.count; i++) {
        vertices[i].position = pulled(vertices[i].position, moves[i]);
        vec3s normal = pulled(vertices[i].normal, turns[i]);
        if (glms_vec3_norm2(normal) > 0.01f)
            vertices[i].normal = glms_vec3_normalize(normal);
    }
    for (size_t i = 0; i < level->indices.count; i++)
        vertices[level->indices.items[i]].position = vertices[points[i]].position;
    free(moves);
    free(turns);
}

static void fit_to_samples(Draft *level, Samples samples, bool has_hard_edges) {
    uint32_t *points = draft_indices_by_position(level);
    vec3s *faces = NEW(vec3s, level->indices.count / 3);
    for (size_t i = 0; i < level->indices.count / 3; i++)
        faces[i] = face_normal(level, i);
    for (int round = 0; round < FITTING_ROUNDS; round++)
        pull_towards(level, points, faces, samples, has_hard_edges);
    free(faces);
    free(points);
}

static float typical_deviation(const Original *original, const Draft *level, Samples samples) {
    float shade_share = original->has_hard_edges ? HARD_SHADE_SHARE : SHADE_SHARE;
    double sum = 0;
    FOR_EACH (sample, samples) {
        const DraftVertex *truth = &sample->truth;
        DraftVertex own = triangle_blend(level, sample->triangle, sample->weights);
        float reach = shade_share * sqrtf(2 * triangle_area(level, sample->triangle));
        float shade = glms_vec3_distance(truth->normal, glms_vec3_normalize(own.normal)) +
                      color_distance(truth, &own);
        // However far a texture slips, the worst it can do is give the wrong shade.
        float slip = glms_vec2_distance(truth->uv, own.uv);
        slip = slip > 1e-5f ? smaller(slip / original->uv_density, reach) : 0;
        sum += glms_vec3_distance2(truth->position, own.position) + slip * slip +
               shade * shade * reach * reach;
    }
    return (float)sqrt(sum / (double)MAX(samples.count, 1));
}

// Finds tips and small pieces that the level has lost, and gaps that it has covered over. Anything
// up to `least` gives `least`, which lets most searches end at once.
static float farthest_deviation(const Original *original, const Draft *level, float least) {
    const Draft *draft = original->draft;
    const size_t triangle_count = level->indices.count / 3;
    const vec3s any_way = {0};
    TriangleTree tree = triangle_tree_build(level);
    Nearest nearest = {0};
    size_t step =
        1 + draft->vertices.count / (CHECKS_PER_TRIANGLE * triangle_count + FEWEST_CHECKS);
    for (size_t i = 0; i < draft->vertices.count; i += step) {
        triangle_tree_find(&tree, draft->vertices.items[i].position, any_way, least, &nearest);
        least = larger(least, nearest.distance);
    }
    triangle_tree_free(&tree);
    nearest = (Nearest){0};
    for (size_t i = 0; i < triangle_count; i++) {
        vec3s middle = triangle_blend(level, i, glms_vec3_broadcast(1.0f / 3)).position;
        triangle_tree_find(&original->tree, middle, any_way, least, &nearest);
        least = larger(least, nearest.distance);
    }
    return least;
}

float fit_level(const Original *original, Draft *level) {
    size_t wanted = SAMPLES_PER_TRIANGLE * level->indices.count / 3 +
                    MIN(original->draft->indices.count / 3, EXTRA_SAMPLES);
    Samples samples = take_samples(original, level, MIN(wanted, MOST_SAMPLES));
    if (wanted <= MOST_SAMPLES) // too few samples would only add noise
        fit_to_samples(level, samples, original->has_hard_edges);
    float typical = TYPICAL_SHARE * typical_deviation(original, level, samples);
    ARRAY_FREE(samples);
    return FARTHEST_SHARE * farthest_deviation(original, level, typical / FARTHEST_SHARE);
}
