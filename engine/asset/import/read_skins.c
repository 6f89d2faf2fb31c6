// The nodes that clips move, and how each mesh follows them.
#include "asset/import/motion_records.h"
#include "asset/import/reader.h"
#include "base/random.h"

#include <assimp/cimport.h>

static MotionNode motion_node(const Reader *reader, Visit visit) {
    const struct aiMatrix4x4 *matrix = &visit.node->mTransformation;
    struct aiVector3D scale, place;
    struct aiQuaternion turn;
    aiDecomposeMatrix(matrix, &scale, &turn, &place);
    MotionNode node = {{[MOVES_PLACE] = glms_vec4(vector_of(place), 0),
                        [MOVES_ROTATION] = VEC4(turn.x, turn.y, turn.z, turn.w),
                        [MOVES_SCALE] = glms_vec4(vector_of(scale), 0)},
                       transform_of(matrix),
                       visit.parent == NO_INDEX ? 0 : visit.parent + 1};
    gltf_read_node_parts(reader, visit.node->mName.data, node.parts);
    return node;
}

void reader_send_nodes(Reader *reader, const Visit *visits, Transform upright) {
    uint32_t count = (uint32_t)reader->node_transforms.count + 1;
    MotionNode *nodes = ARENA_NEW(&reader->arena, MotionNode, count);
    nodes[0].rest = upright;
    for (uint32_t i = 1; i < count; i++)
        nodes[i] = motion_node(reader, visits[i - 1]);
    SEND(reader, RECORD_NODES, {&count, sizeof count}, {nodes, count * sizeof *nodes});
}

uint32_t reader_motion_node(const Reader *reader, const char *name, size_t length) {
    uint32_t node = map_find(&reader->node_of_name, name, length);
    return node == NO_INDEX ? NO_INDEX : node + 1;
}

static void add_influence(Influences *influences, uint16_t bone, float weight) {
    for (int i = BONES_PER_VERTEX - 1; i >= 0 && weight > influences->weights[i]; i--) {
        if (i + 1 < BONES_PER_VERTEX) {
            influences->weights[i + 1] = influences->weights[i];
            influences->bones[i + 1] = influences->bones[i];
        }
        influences->weights[i] = weight;
        influences->bones[i] = bone;
    }
}

typedef ARRAY(Bone) Bones;

// One for each vertex. Only the bones that pull something are kept, and what none pulls follows
// the mesh's own node.
static Influences *gather_influences(Reader *reader, const struct aiMesh *mesh, uint32_t own_node,
                                     Bones *bones) {
    Influences *all = ARENA_NEW(&reader->arena, Influences, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        uint32_t node = reader_motion_node(reader, bone->mName.data, bone->mName.length);
        bool pulls = false;
        for (unsigned j = 0; j < bone->mNumWeights && node != NO_INDEX; j++) {
            struct aiVertexWeight pull = bone->mWeights[j];
            if (pull.mVertexId < mesh->mNumVertices && pull.mWeight > 0) {
                add_influence(&all[pull.mVertexId], (uint16_t)bones->count, pull.mWeight);
                pulls = true;
            }
        }
        if (pulls)
            ARRAY_PUSH(*bones, (Bone){transform_of(&bone->mOffsetMatrix), node});
    }
    bool has_loose = false;
    for (Influences *vertex = all; mesh->mNumBones && vertex < all + mesh->mNumVertices; vertex++) {
        if (vertex->weights[0] == 0) {
            add_influence(vertex, (uint16_t)bones->count, 1);
            has_loose = true;
        }
        float sum = 0;
        for (int i = 0; i < BONES_PER_VERTEX; i++)
            sum += vertex->weights[i];
        for (int i = 0; i < BONES_PER_VERTEX; i++)
            vertex->weights[i] /= sum;
    }
    if (has_loose)
        ARRAY_PUSH(*bones, (Bone){IDENTITY_TRANSFORM, own_node});
    return all;
}

static vec4s difference(const struct aiVector3D *to, const struct aiVector3D *from, unsigned i) {
    vec3s step = to && from ? glms_vec3_sub(vector_of(to[i]), vector_of(from[i])) : VEC3(0, 0, 0);
    return isfinite(glms_vec3_norm2(step)) ? glms_vec4(step, 0) : VEC4(0, 0, 0, 0);
}

static Shift shift_of(const struct aiMesh *mesh, const struct aiAnimMesh *target, unsigned vertex) {
    if (vertex >= target->mNumVertices)
        return (Shift){0};
    return (Shift){difference(target->mVertices, mesh->mVertices, vertex),
                   difference(target->mNormals, mesh->mNormals, vertex)};
}

// How a target turns the face that one of a faceted draft's vertices belongs to.
static vec4s facet_turn(const struct aiMesh *mesh, const struct aiAnimMesh *target,
                        const Draft *draft, size_t vertex) {
    vec3s before[3], after[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t source = draft_corner(draft, vertex / 3, i)->binding - 1;
        before[i] = vector_of(mesh->mVertices[source]);
        after[i] = glms_vec3_add(before[i], glms_vec3(shift_of(mesh, target, source).position));
    }
    return glms_vec4(glms_vec3_sub(triangle_normal(after[0], after[1], after[2]),
                                   triangle_normal(before[0], before[1], before[2])),
                     0);
}

bool reader_allows_skin(Reader *reader, const struct aiMesh *mesh, size_t vertex_count) {
    if (mesh->mNumBones <= MOST_BONES && mesh->mNumAnimMeshes <= MOST_TARGETS &&
        (uint64_t)mesh->mNumAnimMeshes * vertex_count <= MOST_SHIFTS)
        return true;
    return reader_report(reader, true,
                         "the model \"%s\" has a mesh with %u bones, %u morph targets and %zu "
                         "vertices; the limits are %d bones, %d targets, and %d targets times "
                         "vertices",
                         reader->path, mesh->mNumBones, mesh->mNumAnimMeshes, vertex_count,
                         MOST_BONES, MOST_TARGETS, MOST_SHIFTS);
}

void reader_send_skin(Reader *reader, const struct aiMesh *mesh, size_t node, Draft *draft) {
    const unsigned targets = mesh->mNumAnimMeshes;
    if ((mesh->mNumBones == 0 && targets == 0) ||
        !reader_allows_skin(reader, mesh, draft->vertices.count))
        return;
    Bones bones = {0};
    const Influences *influences = gather_influences(reader, mesh, (uint32_t)node + 1, &bones);
    ARRAY(Influences) bindings = {0};
    ARRAY(Shift) shifts = {0};
    Map binding_of_key = {0};
    uint32_t *shared = ARENA_NEW(&reader->arena, uint32_t, draft->vertices.count);
    for (size_t vertex = 0; vertex < draft->vertices.count; vertex++) {
        uint32_t i = draft->vertices.items[vertex].binding - 1;
        size_t first = bindings.count * targets;
        ARRAY_RESIZE(shifts, first + targets);
        for (unsigned target = 0; target < targets; target++) {
            Shift *shift = &shifts.items[first + target];
            *shift = shift_of(mesh, mesh->mAnimMeshes[target], i);
            if (is_faceted(reader, mesh))
                shift->normal = facet_turn(mesh, mesh->mAnimMeshes[target], draft, vertex);
        }
        const uint64_t key[] = {hash_bytes(&influences[i], sizeof *influences),
                                hash_bytes(shifts.items + first, targets * sizeof(Shift))};
        uint32_t binding = map_intern(&binding_of_key, key, sizeof key, (uint32_t)bindings.count);
        if (binding == bindings.count)
            ARRAY_PUSH(bindings, influences[i]);
        shared[vertex] = binding + 1;
    }
    for (size_t vertex = 0; vertex < draft->vertices.count; vertex++)
        draft->vertices.items[vertex].binding = shared[vertex];
    float *rest_weights = ARENA_NEW(&reader->arena, float, targets);
    for (unsigned target = 0; target < targets && reader->format == FORMAT_GLTF; target++)
        rest_weights[target] = mesh->mAnimMeshes[target]->mWeight;
    SkinRecord record = {(uint32_t)bones.count, targets, (uint32_t)bindings.count};
    SEND(reader, RECORD_SKIN, {&record, sizeof record}, {bones.items, bones.count * sizeof(Bone)},
         {rest_weights, targets * sizeof(float)},
         {bindings.items, bindings.count * sizeof(Influences)},
         {shifts.items, bindings.count * targets * sizeof(Shift)});
    map_intern(&reader->skin_of_mesh, &mesh, sizeof mesh, (uint32_t)reader->skin_of_mesh.count);
    map_free(&binding_of_key);
    ARRAY_FREE(bones);
    ARRAY_FREE(bindings);
    ARRAY_FREE(shifts);
}

void reader_send_attachment(Reader *reader, const struct aiMesh *mesh, size_t node) {
    Attachment attachment = {(uint32_t)node + 1,
                             map_find(&reader->skin_of_mesh, &mesh, sizeof mesh)};
    SEND(reader, RECORD_ATTACHMENT, {&attachment, sizeof attachment});
}
