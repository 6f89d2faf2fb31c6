// Plays a clip through once, to find how far each mesh reaches and how far its levels stray.
#include "asset/motion/performance.h"
#include "asset/simplify/triangle_tree.h"
#include "base/sort.h"

#include <string.h>

enum {
    CUBIC_STEPS = 12,
    MOST_EXACT_WORK = 1000000, // moments times vertices; past it, boxes stand for the vertices
    ERROR_POSES = 12,
    ERROR_POINTS = 1000,     // for each level and pose
    ERROR_TRIANGLES = 20000, // a large level is judged in fewer poses
};
static const double MOST_WORK = 1e8; // moments times nodes, bones, targets and channels
// Between two moments no joint turns further than this, so a point's path is nearly straight, and
// stays within a small share of the way between its ends.
static const float LARGEST_TURN = 0.15f, BULGE = 0.1f;
static const float FARTHEST_REACH = 1e15f;
// Of the farthest deviation. It is at one joint for a moment, so counts less than in a still mesh.
static const float POSED_SHARE = 0.25f;

static int steps_after(const Channel *channel, size_t key) {
    if (channel->is.interpolation == BLEND_KEYS_CUBIC)
        return channel->is.property == MOVES_ROTATION ? 2 * CUBIC_STEPS : CUBIC_STEPS;
    if (channel->is.interpolation == BLEND_KEYS_STEP || channel->is.property != MOVES_ROTATION)
        return 1;
    float cosine = fabsf(glms_vec4_dot(channel->values[key], channel->values[key + 1]));
    // Powers of two, so that channels with the same keys mostly ask for the same moments.
    int steps = 1;
    while ((float)steps * LARGEST_TURN < 2 * acosf(clamp(cosine, 0, 1)))
        steps *= 2;
    return steps;
}

static void sort_moments(SortItems *moments) {
    SortItems scratch = {0};
    sort_items(moments, &scratch);
    size_t kept = 0;
    FOR_EACH (moment, *moments)
        if (kept == 0 || moment->key != moments->items[kept - 1].key)
            moments->items[kept++] = *moment;
    moments->count = kept;
    ARRAY_FREE(scratch);
}

static void add_moment(SortItems *moments, float time) {
    ARRAY_PUSH(*moments, (SortItem){.key = sortable_bits(larger(time, 0))});
}

// Every key, both sides of every jump, and enough in between. Each is the bits of a float. It stops
// early once there are more than `most`.
static SortItems telling_moments(const Clip *clip, size_t most) {
    SortItems moments = {0};
    size_t distinct = 0;
    add_moment(&moments, 0);
    FOR_EACH (channel, clip->channels) {
        for (size_t key = 0; key < channel->is.key_count && distinct <= most; key++) {
            float time = channel->times[key];
            add_moment(&moments, time);
            if (channel->is.interpolation == BLEND_KEYS_STEP ||
                (key > 0 && channel->times[key - 1] == time))
                add_moment(&moments, nextafterf(time, 0));
            int steps = key + 1 < channel->is.key_count ? steps_after(channel, key) : 1;
            for (int step = 1; step < steps; step++)
                add_moment(&moments,
                           glm_lerp(time, channel->times[key + 1], (float)step / (float)steps));
            if (moments.count > 2 * distinct + 65536) {
                sort_moments(&moments);
                distinct = moments.count;
            }
        }
    }
    sort_moments(&moments);
    return moments;
}

// What is being found out about one deformation.
typedef struct {
    Box *of_bone;        // around the vertices that it pulls
    Box *of_target;      // around its shifts
    vec3s *last_centers; // of the bones' boxes, a moment ago
    Box reach;
    float longest_step, stretch;
    bool is_lost; // at no finite place
} Gauge;

static Gauge gauge_create(const Deformation *deformation, Arena *arena) {
    const Skin *skin = &deformation->skin;
    size_t targets = skin->rest_weights.count;
    Gauge gauge = {ARENA_NEW(arena, Box, skin->bones.count + targets), .reach = EMPTY_BOX,
                   .last_centers = ARENA_NEW(arena, vec3s, skin->bones.count)};
    gauge.of_target = gauge.of_bone + skin->bones.count;
    for (size_t i = 0; i < skin->bones.count; i++)
        gauge.of_bone[i] = EMPTY_BOX;
    for (size_t i = 0; i < deformation->mesh.positions.count; i++) {
        const BoundVertex *vertex = &deformation->vertices[i];
        for (int j = 0; j < BONES_PER_VERTEX; j++) {
            Box *box = &gauge.of_bone[vertex->influences.bones[j]];
            if (vertex->influences.weights[j] > 0)
                *box = box_including(*box, vertex->position);
        }
    }
    for (size_t i = 0; i < skin->bindings.count * targets; i++)
        gauge.of_target[i % targets] =
            box_including(gauge.of_target[i % targets], glms_vec3(skin->shifts[i].position));
    return gauge;
}

// Holds what the targets add to any vertex.
static Box morph_range(const Gauge *gauge, const Deformation *deformation, const vec4s *pose) {
    vec3s center = {0}, half = {0};
    const vec4s *targets = deformation_targets(deformation, pose);
    for (int i = 1; deformation->skin.rest_weights.count && i <= (int)targets->x; i++) {
        Box shifts = gauge->of_target[(int)targets[i].x];
        center = glms_vec3_muladds(box_center(shifts), targets[i].y, center);
        half = glms_vec3_muladds(box_half_size(shifts), fabsf(targets[i].y), half);
    }
    return box_around(center, half);
}

static Transform bone_transform(const vec4s rows[TEXELS_PER_BONE]) {
    Transform transform = {.origin = {rows[0].w, rows[1].w, rows[2].w}};
    for (int axis = 0; axis < 3; axis++)
        transform.basis.col[axis] = VEC3(rows[0].raw[axis], rows[1].raw[axis], rows[2].raw[axis]);
    return transform;
}

// A vertex is at a weighted mean of where its bones would put it, so it is among their boxes.
static void gauge_pose(Gauge *gauge, const Deformation *deformation, const vec4s *pose,
                       bool follows_smoothly, bool is_exact) {
    Box morphs = morph_range(gauge, deformation, pose);
    for (size_t bone = 0; bone < deformation->skin.bones.count; bone++) {
        Box box = gauge->of_bone[bone];
        Transform transform =
            bone_transform(pose + deformation->first_texel + TEXELS_PER_BONE * bone);
        gauge->is_lost |= !isfinite(glms_mat3_det(transform.basis) + transform.origin.x +
                                    transform.origin.y + transform.origin.z);
        if (box_is_empty(box))
            continue;
        box = (Box){glms_vec3_add(box.min, morphs.min), glms_vec3_add(box.max, morphs.max)};
        box = box_transformed(box, &transform, (dvec3){0});
        gauge->is_lost |= !(glms_vec3_norm(box.min) + glms_vec3_norm(box.max) < FARTHEST_REACH);
        gauge->stretch = larger(gauge->stretch, basis_stretch(&transform.basis));
        if (follows_smoothly)
            gauge->longest_step =
                larger(gauge->longest_step,
                       glms_vec3_distance(gauge->last_centers[bone], box_center(box)));
        gauge->last_centers[bone] = box_center(box);
        if (!is_exact)
            gauge->reach = box_union(gauge->reach, box);
    }
    for (size_t i = 0; is_exact && i < deformation->mesh.positions.count; i++)
        gauge->reach = box_including(gauge->reach, deformed_position(deformation, pose, i));
}

// How far the vertices of level 0 are from a coarse level, at worst, when both are in this pose.
static float farthest_deviation(const Deformation *deformation, int number, const vec4s *pose) {
    const Mesh *mesh = &deformation->mesh;
    const MeshLevel *level = &mesh->levels[number];
    Draft draft = {.indices = {mesh->indices.items + level->first_index, level->index_count, 0}};
    for (uint32_t i = 0; i < level->vertex_count; i++)
        draft_add_vertex(&draft, (DraftVertex){.position = deformed_position(
                                                   deformation, pose, level->first_vertex + i)});
    TriangleTree tree = triangle_tree_build(&draft);
    Nearest nearest = {0};
    float farthest = 0;
    const uint32_t count = mesh->levels[0].vertex_count;
    for (uint32_t i = 0; i < count; i += 1 + count / ERROR_POINTS) {
        triangle_tree_find(&tree, deformed_position(deformation, pose, i), VEC3(0, 0, 0), farthest,
                           &nearest);
        farthest = larger(farthest, nearest.distance);
    }
    triangle_tree_free(&tree);
    ARRAY_FREE(draft.vertices);
    return farthest;
}

// A level that fits a flat flag or a straight arm at rest may not once they bend.
static void measure_errors(Deformation *deformation, float stretch, const vec4s *poses) {
    bool bends = deformation->skin.bones.count > 1 || deformation->skin.rest_weights.count > 0;
    for (int number = 1; number < deformation->mesh.level_count; number++) {
        MeshLevel *level = &deformation->mesh.levels[number];
        size_t count = MIN(2 + ERROR_TRIANGLES / (level->index_count / 3), ERROR_POSES);
        float squares = 0;
        for (size_t i = 0; i < count && bends; i++)
            squares += powf(farthest_deviation(deformation, number,
                                               poses + i * deformation->performance->texel_count),
                            2);
        float posed = POSED_SHARE * sqrtf(squares / (float)count);
        level->error = larger(larger(stretch * level->error, posed), level[-1].error);
    }
}

// `poses` are spread over the clip, from its start.
static void finish_mesh(Deformation *deformation, const Gauge *gauge, const vec4s *poses) {
    Mesh *mesh = &deformation->mesh;
    // How much larger the clip makes the mesh, as it is stored, than its bones at rest do.
    Box bound = EMPTY_BOX, stored = EMPTY_BOX;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        bound = box_including(bound, deformation->vertices[i].position);
        stored = box_including(stored, mesh->positions.items[i]);
    }
    float stretch = gauge->stretch * glms_vec3_norm(box_half_size(bound)) /
                    glms_vec3_norm(box_half_size(stored));
    measure_errors(deformation, stretch, poses);
    for (size_t i = 0; i < mesh->positions.count; i++)
        mesh->positions.items[i] = deformed_position(deformation, poses, i);
    vec3s half = box_half_size(gauge->reach);
    half = glms_vec3_adds(half, BULGE * gauge->longest_step + 0.01f * glms_vec3_max(half));
    mesh->bounds = box_around(box_center(gauge->reach), half);
    mesh->radius = glms_vec3_norm(half);
}

static bool gauge_clip(const Performance *performance, SortItems moments, Gauge *gauges,
                       Transform *nodes, vec4s *pose) {
    size_t vertices = 0;
    FOR_EACH (deformation, performance->deformations)
        vertices += deformation->mesh.positions.count;
    bool is_exact = vertices * moments.count <= MOST_EXACT_WORK, is_lost = false;
    for (size_t i = 0; i < moments.count; i++) {
        float time;
        memcpy(&time, &(uint32_t){(uint32_t)moments.items[i].key}, sizeof time);
        performance_pose(performance, time, nodes, pose);
        bool follows_smoothly = i > 0 && moments.items[i].key > moments.items[i - 1].key + 1;
        for (size_t j = 0; j < performance->deformations.count; j++) {
            gauge_pose(&gauges[j], &performance->deformations.items[j], pose, follows_smoothly,
                       is_exact);
            is_lost |= gauges[j].is_lost;
        }
    }
    return !is_lost;
}

const char *performance_measure(Performance *performance) {
    const size_t count = performance->deformations.count, texels = performance->texel_count;
    const size_t node_count = performance->motion->nodes.count;
    const size_t bones = texels / TEXELS_PER_BONE; // targets count for a third
    size_t most_moments =
        (size_t)(MOST_WORK / (double)(node_count + bones + performance->clip->channels.count));
    Arena arena = {0};
    Transform *nodes = ARENA_NEW(&arena, Transform, node_count);
    vec4s *poses = ARENA_NEW(&arena, vec4s, ERROR_POSES * texels);
    Gauge *gauges = ARENA_NEW(&arena, Gauge, count);
    for (size_t i = 0; i < count; i++)
        gauges[i] = gauge_create(&performance->deformations.items[i], &arena);
    SortItems moments = telling_moments(performance->clip, most_moments);
    const char *failure = NULL;
    if (moments.count > most_moments)
        failure = "its key times, times its nodes, bones and channels, pass the limit of 1e8";
    else if (!gauge_clip(performance, moments, gauges, nodes, poses))
        failure = "it moves part of the model to no finite place";
    // Steps of the golden ratio never fall in with a clip's own rhythm.
    for (size_t i = 0; i < ERROR_POSES && !failure; i++)
        performance_pose(performance, fmod((double)i * 0.618034, 1) * performance->clip->duration,
                         nodes, poses + i * texels);
    for (size_t i = 0; i < count && !failure; i++)
        finish_mesh(&performance->deformations.items[i], &gauges[i], poses);
    ARRAY_FREE(moments);
    arena_free(&arena);
    return failure;
}
