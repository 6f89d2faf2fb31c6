#include "asset/mesh.h"

#include "base/identity.h"
#include "base/map.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <string.h>

Mesh *mesh_create(const char *name) {
    Mesh *mesh = NEW(Mesh, 1);
    mesh->name = memory_copy(name, strlen(name));
    mesh->identity = identity_of_new(mesh);
    mesh->error_axes = VEC3(1, 1, 1);
    mesh->bounds = EMPTY_BOX;
    return mesh;
}

void mesh_destroy(Mesh *mesh) {
    if (mesh->outline)
        mesh_destroy(mesh->outline);
    ARRAY_FREE(mesh->positions);
    ARRAY_FREE(mesh->normals);
    ARRAY_FREE(mesh->uvs);
    ARRAY_FREE(mesh->second_uvs);
    ARRAY_FREE(mesh->colors);
    ARRAY_FREE(mesh->bindings);
    ARRAY_FREE(mesh->indices);
    free(mesh->name);
    free(mesh);
}

static void drop_last_level(Mesh *mesh) {
    const MeshLevel *last = &mesh->levels[--mesh->level_count];
    mesh->positions.count = mesh->normals.count = last->first_vertex;
    mesh->uvs.count = MIN(mesh->uvs.count, last->first_vertex);
    mesh->second_uvs.count = MIN(mesh->second_uvs.count, last->first_vertex);
    mesh->colors.count = MIN(mesh->colors.count, last->first_vertex);
    mesh->bindings.count = MIN(mesh->bindings.count, last->first_vertex);
    mesh->indices.count = last->first_index;
}

static void add_vertex(Mesh *mesh, const Draft *draft, const DraftVertex *vertex) {
    ARRAY_PUSH(mesh->positions, vertex->position);
    ARRAY_PUSH(mesh->normals, vertex->normal);
    if (draft->has_uvs)
        ARRAY_PUSH(mesh->uvs, vertex->uv);
    if (draft->has_second_uvs)
        ARRAY_PUSH(mesh->second_uvs, vertex->second_uv);
    if (vertex->binding)
        ARRAY_PUSH(mesh->bindings, vertex->binding);
    if (draft->has_colors)
        ARRAY_PUSH(mesh->colors,
                   VEC4(vertex->color[0], vertex->color[1], vertex->color[2], vertex->color[3]));
}

static void measure(Mesh *mesh) {
    mesh->bounds = EMPTY_BOX;
    FOR_EACH (position, mesh->positions)
        mesh->bounds = box_including(mesh->bounds, *position);
    vec3s center = box_center(mesh->bounds);
    float farthest = 0;
    FOR_EACH (position, mesh->positions)
        farthest = larger(farthest, glms_vec3_distance2(*position, center));
    mesh->radius = sqrtf(farthest);
}

void mesh_add_level(Mesh *mesh, const Draft *draft, float error) {
    while (mesh->level_count > 1 && mesh->levels[mesh->level_count - 1].error >= error)
        drop_last_level(mesh);
    assert(mesh->level_count < MOST_MESH_LEVELS);
    MeshLevel level = {.first_vertex = (uint32_t)mesh->positions.count,
                       .first_index = (uint32_t)mesh->indices.count,
                       .index_count = (uint32_t)draft->indices.count,
                       .error = error};
    ARRAY_RESIZE(mesh->indices, level.first_index + draft->indices.count);
    uint32_t *indices = mesh->indices.items + level.first_index;
    if (has_huge_fan(draft->indices.items, level.index_count, draft->vertices.count))
        memcpy(indices, draft->indices.items, level.index_count * sizeof *indices);
    else
        meshopt_optimizeVertexCache(indices, draft->indices.items, level.index_count,
                                    draft->vertices.count);
    uint32_t *renumbered = NEW(uint32_t, draft->vertices.count);
    memset(renumbered, 0xff, draft->vertices.count * sizeof *renumbered);
    for (uint32_t *index = indices; index < indices + level.index_count; index++) {
        if (renumbered[*index] == NO_INDEX) {
            renumbered[*index] = level.vertex_count++;
            add_vertex(mesh, draft, &draft->vertices.items[*index]);
        }
        *index = renumbered[*index];
    }
    free(renumbered);
    mesh->levels[mesh->level_count++] = level;
    measure(mesh);
}

void mesh_join_quads(Mesh *mesh) {
    static const uint32_t CORNERS[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t first = 0; first < mesh->positions.count; first += 4)
        for (size_t i = 0; i < COUNT_OF(CORNERS); i++)
            ARRAY_PUSH(mesh->indices, first + CORNERS[i]);
    mesh->levels[mesh->level_count++] = (MeshLevel){.vertex_count = (uint32_t)mesh->positions.count,
                                                    .index_count = (uint32_t)mesh->indices.count};
    measure(mesh);
}

Box mesh_exact_bounds(const Mesh *mesh, const Transform *transform) {
    Box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i++) {
        dvec3 point = transform_point(transform, dvec3_from(mesh->positions.items[i]));
        bounds = box_including(bounds, vec3_from(point));
    }
    return bounds;
}
