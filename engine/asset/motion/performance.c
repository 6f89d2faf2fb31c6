#include "asset/motion/performance.h"

#include "base/text.h"

#include <string.h>

enum { MOST_CLIPS_LISTED = 40, BYTES_PER_VERTEX = 256 }; // the latter with the GPU's copies

typedef struct {
    const ModelStore *store;
    size_t clip;
} PerformanceKey;

typedef struct {
    PerformanceKey key;
    const ModelFile *source;
} PerformanceRequest;

// False, and the identity, for one that flattens things.
static bool invert(const Transform *transform, Transform *inverse) {
    float stretch = basis_stretch(&transform->basis);
    mat3s unit = transform->basis;
    glm_mat3_scale(unit.raw, 1 / stretch);
    *inverse = IDENTITY_TRANSFORM;
    if (!(stretch > 1e-12f && fabsf(glms_mat3_det(unit)) > 1e-6f))
        return false;
    inverse->basis = glms_mat3_inv(unit);
    glm_mat3_scale(inverse->basis.raw, 1 / stretch);
    inverse->origin = transform_point(inverse, dvec3_scale(transform->origin, -1));
    return true;
}

// What the model is like at rest, and what of it the clip changes.
typedef struct {
    Transform transform; // to the model
    bool moves, morphs;
} RestingNode;

static RestingNode *rest_nodes(const Performance *performance) {
    const ModelMotion *motion = performance->motion;
    RestingNode *nodes = NEW(RestingNode, motion->nodes.count);
    FOR_EACH (channel, performance->clip->channels) {
        nodes[channel->is.node].moves |= channel->is.property != MOVES_WEIGHT;
        nodes[channel->is.node].morphs |= channel->is.property == MOVES_WEIGHT;
    }
    nodes[0].transform = motion->nodes.items[0].rest;
    for (size_t i = 1; i < motion->nodes.count; i++) {
        const RestingNode *parent = &nodes[motion->nodes.items[i].parent];
        nodes[i].transform = transform_compose(&parent->transform, &motion->nodes.items[i].rest);
        nodes[i].moves |= parent->moves;
    }
    return nodes;
}

// A skinned mesh is stored, and simplified, as its bones hold it at rest. This undoes that.
static void unpose(BoundVertex *vertex, const Transform *bones) {
    Transform blended = {0}, inverse;
    for (int i = 0; i < BONES_PER_VERTEX; i++) {
        const Transform *bone = &bones[vertex->influences.bones[i]];
        float weight = vertex->influences.weights[i];
        for (int axis = 0; axis < 3; axis++)
            blended.basis.col[axis] =
                glms_vec3_muladds(bone->basis.col[axis], weight, blended.basis.col[axis]);
        blended.origin = dvec3_add(blended.origin, dvec3_scale(bone->origin, weight));
    }
    if (!invert(&blended, &inverse))
        return;
    vertex->position = vec3_from(transform_point(&inverse, dvec3_from(vertex->position)));
    vertex->normal = glms_vec3_normalize(glms_mat3_mulv(inverse.basis, vertex->normal));
}

static void bind_vertices(Deformation *deformation, const RestingNode *nodes, Arena *arena) {
    const Mesh *mesh = &deformation->mesh;
    const Skin *skin = &deformation->skin;
    ARRAY(Transform) bones = {0};
    FOR_EACH (bone, skin->bones)
        ARRAY_PUSH(bones, transform_compose(&nodes[bone->node].transform, &bone->offset));
    deformation->vertices = ARENA_NEW(arena, BoundVertex, mesh->positions.count);
    deformation->bones_per_vertex = 1;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        BoundVertex *vertex = &deformation->vertices[i];
        *vertex = (BoundVertex){mesh->positions.items[i],
                                mesh->normals.items[i],
                                {{1}, {0}},
                                0,
                                TEXELS_PER_BONE * (uint32_t)MAX(bones.count, 1)};
        if (skin->bindings.count == 0)
            continue;
        uint32_t binding = mesh->bindings.items[i] - 1;
        vertex->first_shift = binding * (uint32_t)skin->rest_weights.count;
        if (!bones.items)
            continue;
        vertex->influences = skin->bindings.items[binding];
        unpose(vertex, bones.items);
        for (int used = deformation->bones_per_vertex; used < BONES_PER_VERTEX; used++)
            if (vertex->influences.weights[used] > 0)
                deformation->bones_per_vertex = used + 1;
    }
    ARRAY_FREE(bones);
}

static Skin skin_of(const ModelMotion *motion, Attachment attachment) {
    return attachment.skin == NO_INDEX ? (Skin){0} : motion->skins.items[attachment.skin];
}

static bool is_moved(const Skin *skin, const RestingNode *nodes, uint32_t node) {
    bool moves = skin->bones.count == 0 && nodes[node].moves;
    FOR_EACH (bone, skin->bones)
        moves |= nodes[bone->node].moves;
    return moves || (nodes[node].morphs && skin->rest_weights.count > 0);
}

static void deform_part(Performance *performance, ModelPart *part, Skin skin, uint32_t node,
                        const RestingNode *nodes) {
    Deformation *deformation = &performance->deformations.items[performance->deformations.count++];
    if (!nodes[node].morphs)
        skin.rest_weights.count = 0;
    *deformation = (Deformation){performance, skin, node, .mesh = *part->mesh,
                                 .first_texel = (uint32_t)performance->texel_count};
    if (!invert(&part->transform, &deformation->to_mesh))
        part->transform = IDENTITY_TRANSFORM;
    // Parts that show the same mesh differ only in their pose.
    const uintptr_t shape[] = {(uintptr_t)part->mesh, (uintptr_t)skin.bindings.items,
                               skin.rest_weights.count};
    const Deformation *first =
        &performance->deformations
             .items[map_intern(&performance->deformation_of_shape, shape, sizeof shape,
                               (uint32_t)performance->deformations.count - 1)];
    if (first == deformation)
        bind_vertices(deformation, nodes, &performance->arena);
    deformation->vertices = first->vertices;
    deformation->bones_per_vertex = first->bones_per_vertex;
    if (skin.bones.count == 0) {
        Bone only = {IDENTITY_TRANSFORM, node};
        deformation->skin.bones.items = arena_copy(&performance->arena, &only, sizeof only);
        deformation->skin.bones.count = 1;
    }
    Mesh *mesh = &deformation->mesh;
    mesh->deformation = deformation;
    mesh->positions.items = arena_copy(&performance->arena, mesh->positions.items,
                                       mesh->positions.count * sizeof(vec3s));
    part->mesh = mesh;
    performance->texel_count += TEXELS_PER_BONE * deformation->skin.bones.count +
                                (skin.rest_weights.count ? 1 + skin.rest_weights.count : 0);
}

// False if there is not the memory.
static bool deform_parts(Performance *performance) {
    const ModelMotion *motion = performance->motion;
    size_t count = performance->model.parts.count, spare = memory_available() / BYTES_PER_VERTEX;
    ModelPart *parts =
        arena_copy(&performance->arena, performance->model.parts.items, count * sizeof *parts);
    performance->model.parts.items = parts;
    ARRAY_RESERVE(performance->deformations, count); // they point at themselves, so must not move
    RestingNode *nodes = rest_nodes(performance);
    size_t part = 0;
    for (; part < count; part++) {
        Attachment attachment = motion->attachments.items[part];
        Skin skin = skin_of(motion, attachment);
        if (!is_moved(&skin, nodes, attachment.node))
            continue;
        size_t needed = parts[part].mesh->positions.count + skin.bones.count +
                        skin.bindings.count * skin.rest_weights.count / 4;
        if (needed > spare)
            break;
        spare -= needed;
        deform_part(performance, &parts[part], skin, attachment.node, nodes);
    }
    free(nodes);
    return part == count;
}

static void destroy_performance(void *asset) {
    Performance *performance = asset;
    occurrences_free(&performance->channels_of_node);
    ARRAY_FREE(performance->deformations);
    map_free(&performance->deformation_of_shape);
    arena_free(&performance->arena);
    free(performance);
}

static void *make_performance(const Loader *loader, const void *wanted) {
    const PerformanceRequest *request = wanted;
    const ModelMotion *motion = request->key.store->motion;
    const Clip *clip = &motion->clips.items[request->key.clip];
    Performance *performance = NEW(Performance, 1);
    *performance = (Performance){request->key.store->model, motion, .clip = clip};
    uint32_t *nodes = NEW(uint32_t, clip->channels.count);
    for (size_t i = 0; i < clip->channels.count; i++)
        nodes[i] = clip->channels.items[i].is.node;
    performance->channels_of_node =
        occurrences_find(nodes, clip->channels.count, motion->nodes.count);
    free(nodes);
    const char *failure = deform_parts(performance) ? performance_measure(performance)
                                                    : "it needs more memory than there is";
    if (!failure)
        return performance;
    report_error(loader->diagnostics, request->source->file.where,
                 "cannot play clip %zu of \"%s\": %s", request->key.clip,
                 request->source->file.path, failure);
    destroy_performance(performance);
    return NULL;
}

// Exporters put the armature's name first, as in "Armature|Walk".
static const char *short_name(const Clip *clip) {
    const char *bar = strrchr(clip->name, '|');
    return bar ? bar + 1 : clip->name;
}

// Past the last clip if there is none.
static size_t find_clip(const ModelMotion *motion, const ClipChoice *choice) {
    if (!choice->name)
        return (size_t)choice->index;
    size_t found = motion->clips.count;
    for (size_t i = motion->clips.count; i-- > 0;)
        if (text_matches(motion->clips.items[i].name, choice->name) ||
            text_matches(short_name(&motion->clips.items[i]), choice->name))
            found = i;
    for (size_t i = motion->clips.count; i-- > 0;)
        if (strcmp(motion->clips.items[i].name, choice->name) == 0)
            found = i;
    return found;
}

static void report_clips(const Loader *loader, const ModelMotion *motion, const ModelFile *source) {
    const ClipChoice *choice = &source->animation;
    Text text = {0};
    if (motion->clips.count == 0)
        text_append(&text, "no animation to play");
    else if (choice->name)
        text_append(&text, "no clip \"%.80s\"; its clips are", choice->name);
    else
        text_append(&text, "no clip %d; its clips are", choice->index);
    for (size_t i = 0; i < MIN(motion->clips.count, MOST_CLIPS_LISTED); i++) {
        const char *name = motion->clips.items[i].name;
        text_append(&text, "%s %zu", i ? "," : "", i);
        if (*name)
            text_append(&text, " \"%s\"", name);
    }
    if (motion->clips.count > MOST_CLIPS_LISTED)
        text_append(&text, " and %zu more", motion->clips.count - MOST_CLIPS_LISTED);
    report_error(loader->diagnostics,
                 choice->kind == CLIP_NOT_GIVEN ? source->file.where : choice->where,
                 "the model \"%s\" has %s", path_file_name(source->file.path), text.items);
    ARRAY_FREE(text);
}

const Model *performance_of(const Loader *loader, const ModelStore *store,
                            const ModelFile *source) {
    const ModelMotion *motion = store->motion;
    if (motion->clips.count == 0 && source->animation.kind == CLIP_ANY)
        return &store->model;
    PerformanceRequest request = {{store, find_clip(motion, &source->animation)}, source};
    if (request.key.clip >= motion->clips.count) {
        report_clips(loader, motion, source);
        return NULL;
    }
    return assets_get(loader, &(Recipe){&request.key, sizeof request.key, make_performance,
                                        &request, destroy_performance, .lasts_one_load = true,
                                        .name = "prepare clip"});
}
