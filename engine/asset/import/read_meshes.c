// Assimp's tree of nodes, as meshes and a flat list of the places where each is drawn.
#include "asset/import/reader.h"
#include "base/random.h"

#include <stdio.h>

// Assimp stands Collada, 3DS and MD2 upright, but not FBX.
static Transform upright_transform(const Reader *reader) {
    const struct aiMetadata *notes = reader->scene->mMetaData;
    Transform root = transform_of(&reader->scene->mRootNode->mTransformation);
    for (unsigned i = 0; reader->format == FORMAT_FBX && notes && i < notes->mNumProperties; i++)
        if (strcmp(notes->mKeys[i].data, "UpAxis") == 0 && notes->mValues[i].mType == AI_INT32 &&
            *(const int32_t *)notes->mValues[i].mData == 2 && root.basis.m12 == 0)
            return (Transform){.basis.col = {VEC3(1, 0, 0), VEC3(0, 0, -1), VEC3(0, 1, 0)}};
    return IDENTITY_TRANSFORM;
}

// Lists every node, parents first, in step with `reader->node_transforms`.
static const Visit *place_nodes(Reader *reader) {
    ARRAY(Visit) visits = {0};
    ARRAY_PUSH(visits, (Visit){reader->scene->mRootNode, NO_INDEX});
    for (uint32_t i = 0; i < visits.count; i++) {
        const struct aiNode *node = visits.items[i].node;
        Transform own = transform_of(&node->mTransformation);
        Transform outer =
            i ? reader->node_transforms.items[visits.items[i].parent] : upright_transform(reader);
        ARRAY_PUSH(reader->node_transforms, transform_compose(&outer, &own));
        map_intern(&reader->node_of_name, node->mName.data, node->mName.length, i);
        for (unsigned child = 0; child < node->mNumChildren; child++)
            ARRAY_PUSH(visits, (Visit){node->mChildren[child], i});
    }
    return visits.items;
}

static const struct aiVector3D *uv_set(const struct aiMesh *mesh, unsigned set) {
    bool has_set = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    return mesh->mTextureCoords[has_set ? set : 0];
}

static Draft draft_of(const Reader *reader, const struct aiMesh *mesh, const MaterialUse *use) {
    const struct aiVector3D *uvs = uv_set(mesh, use->uv_set);
    const struct aiVector3D *second_uvs =
        use->has_second_uvs ? uv_set(mesh, use->second_uv_set) : NULL;
    Draft draft = {.has_uvs = uvs, .has_second_uvs = second_uvs, .has_colors = mesh->mColors[0]};
    ARRAY_RESIZE(draft.vertices, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        DraftVertex vertex = {.position = vector_of(mesh->mVertices[i]), .color = {1, 1, 1, 1}};
        if (mesh->mNormals)
            vertex.normal = vector_of(mesh->mNormals[i]);
        if (uvs)
            vertex.uv = glms_vec2(glms_mat3_mulv(use->uv_transform, VEC3(uvs[i].x, uvs[i].y, 1)));
        if (second_uvs)
            vertex.second_uv = VEC2(second_uvs[i].x, second_uvs[i].y);
        if (draft.has_colors) {
            vec3s color = reader_linear_color(reader, mesh->mColors[0][i]);
            memcpy(vertex.color, &color, sizeof color);
            if (reader->format == FORMAT_GLTF) // elsewhere it is as often junk as opacity
                vertex.color[3] = mesh->mColors[0][i].a;
        }
        if (reader->with_motion && (mesh->mNumBones || mesh->mNumAnimMeshes))
            vertex.binding = i + 1;
        draft.vertices.items[i] = vertex;
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        const unsigned *corners = face->mIndices;
        if (face->mNumIndices == 3 &&
            MAX(corners[0], MAX(corners[1], corners[2])) < mesh->mNumVertices)
            draft_add_triangle(&draft, corners[0], corners[1], corners[2]);
    }
    return draft;
}

// Only in glTF is a morph target's weight the one to start from.
static void apply_morphs(const struct aiMesh *mesh, Draft *draft) {
    for (unsigned target = 0; target < mesh->mNumAnimMeshes; target++) {
        const struct aiAnimMesh *morph = mesh->mAnimMeshes[target];
        for (unsigned i = 0; i < MIN(morph->mNumVertices, mesh->mNumVertices); i++) {
            DraftVertex *vertex = &draft->vertices.items[i];
            if (morph->mVertices)
                vertex->position = glms_vec3_muladds(
                    glms_vec3_sub(vector_of(morph->mVertices[i]), vector_of(mesh->mVertices[i])),
                    morph->mWeight, vertex->position);
            if (morph->mNormals && mesh->mNormals)
                vertex->normal = glms_vec3_muladds(
                    glms_vec3_sub(vector_of(morph->mNormals[i]), vector_of(mesh->mNormals[i])),
                    morph->mWeight, vertex->normal);
        }
    }
}

typedef struct {
    dvec3 position;
    vec3s normal;
    float weight;
} Blended;

static void blend_in(Blended *sum, const DraftVertex *vertex, const Transform *pose, float weight) {
    dvec3 position = transform_point(pose, dvec3_from(vertex->position));
    sum->position = dvec3_add(sum->position, dvec3_scale(position, weight));
    sum->normal =
        glms_vec3_muladds(glms_mat3_mulv(pose->basis, vertex->normal), weight, sum->normal);
    sum->weight += weight;
}

// Moves the vertices to where the bones hold them at rest, in the model's own space.
static void apply_skin(const Reader *reader, const struct aiMesh *mesh, const Transform *unweighted,
                       Draft *draft) {
    Blended *sums = NEW(Blended, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        uint32_t node = map_find(&reader->node_of_name, bone->mName.data, bone->mName.length);
        if (node == NO_INDEX)
            continue;
        Transform to_bone = transform_of(&bone->mOffsetMatrix);
        Transform pose = transform_compose(&reader->node_transforms.items[node], &to_bone);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight pull = bone->mWeights[j];
            if (pull.mVertexId < mesh->mNumVertices)
                blend_in(&sums[pull.mVertexId], &draft->vertices.items[pull.mVertexId], &pose,
                         pull.mWeight);
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        DraftVertex *vertex = &draft->vertices.items[i];
        if (sums[i].weight == 0)
            blend_in(&sums[i], vertex, unweighted, 1);
        vertex->position = vec3_from(dvec3_scale(sums[i].position, 1 / sums[i].weight));
        vertex->normal = sums[i].normal;
    }
    free(sums);
}

// Gives each triangle corners of its own, with its own normal.
static void make_faceted(Draft *draft) {
    Draft faceted = {.has_uvs = draft->has_uvs,
                     .has_second_uvs = draft->has_second_uvs,
                     .has_colors = draft->has_colors};
    for (size_t first = 0; first < draft->indices.count; first += 3) {
        DraftVertex corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = draft->vertices.items[draft->indices.items[first + i]];
        vec3s normal =
            triangle_normal(corners[0].position, corners[1].position, corners[2].position);
        for (size_t i = 0; i < 3; i++) {
            corners[i].normal = normal;
            draft_add_vertex(&faceted, corners[i]);
        }
        draft_add_fan(&faceted, 3);
    }
    draft_free(draft);
    *draft = faceted;
}

// Gives the record's number. Files often repeat a mesh for each material that it is shown in; sent
// once, it is simplified once.
static uint32_t send_draft(Reader *reader, const Draft *draft, const char *name) {
    const Piece vertices = {draft->vertices.items, draft->vertices.count * sizeof(DraftVertex)};
    const Piece indices = {draft->indices.items, draft->indices.count * sizeof(uint32_t)};
    const uint64_t key[] = {hash_bytes(vertices.bytes, vertices.size),
                            hash_bytes(indices.bytes, indices.size), draft->has_uvs,
                            draft->has_colors};
    uint32_t next = (uint32_t)reader->mesh_of_hash.count;
    uint32_t number = map_intern(&reader->mesh_of_hash, key, sizeof key, next);
    MeshRecord record = {.vertex_count = (uint32_t)draft->vertices.count,
                         .index_count = (uint32_t)draft->indices.count,
                         .has_uvs = draft->has_uvs,
                         .has_second_uvs = draft->has_second_uvs,
                         .has_colors = draft->has_colors};
    snprintf(record.name, NAME_SIZE, "%.*s", NAME_SIZE - 1, name);
    if (number == next)
        SEND(reader, RECORD_MESH, {&record, sizeof record}, vertices, indices);
    return number;
}

// NO_INDEX if it has no triangles.
static uint32_t send_mesh(Reader *reader, const struct aiMesh *mesh, const MaterialUse *use,
                          size_t node) {
    Draft draft = draft_of(reader, mesh, use);
    if (reader->format == FORMAT_GLTF)
        apply_morphs(mesh, &draft);
    if (mesh->mNumBones)
        apply_skin(reader, mesh, &reader->node_transforms.items[node], &draft);
    if (is_faceted(reader, mesh))
        make_faceted(&draft);
    if (reader->with_motion)
        reader_send_skin(reader, mesh, node, &draft);
    draft_mend(&draft);
    uint32_t record = draft.indices.count ? send_draft(reader, &draft, mesh->mName.data) : NO_INDEX;
    draft_free(&draft);
    return record;
}

bool reader_send_geometry(Reader *reader, const MaterialUse *materials) {
    const struct aiScene *scene = reader->scene;
    if (!scene->mRootNode)
        return false;
    struct {
        bool is_seen;
        uint32_t record;
    } *meshes = arena_allocate(&reader->arena, scene->mNumMeshes * sizeof *meshes);
    const Visit *visits = place_nodes(reader);
    if (reader->with_motion)
        reader_send_nodes(reader, visits, upright_transform(reader));
    for (size_t node = 0; node < reader->node_transforms.count; node++) {
        const Transform *place = &reader->node_transforms.items[node];
        for (unsigned i = 0; i < visits[node].node->mNumMeshes; i++) {
            unsigned index = visits[node].node->mMeshes[i];
            if (index >= scene->mNumMeshes ||
                scene->mMeshes[index]->mMaterialIndex >= scene->mNumMaterials)
                continue;
            const struct aiMesh *mesh = scene->mMeshes[index];
            const MaterialUse *use = &materials[mesh->mMaterialIndex];
            if (!meshes[index].is_seen)
                meshes[index].record = send_mesh(reader, mesh, use, node);
            meshes[index].is_seen = true;
            PartRecord part = {meshes[index].record, use->record,
                               mesh->mNumBones ? IDENTITY_TRANSFORM : *place};
            if (part.mesh != NO_INDEX)
                SEND(reader, RECORD_PART, {&part, sizeof part});
            if (part.mesh != NO_INDEX && reader->with_motion)
                reader_send_attachment(reader, mesh, node);
        }
    }
    return reader->mesh_of_hash.count > 0;
}
