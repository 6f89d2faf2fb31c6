#include "support/meshes.h"

#include "asset/simplify/triangle_tree.h"
#include "support/check.h"

Loader loader_create(void) {
    return (Loader){.assets = assets_create(), .diagnostics = diagnostics_create()};
}

void loader_destroy(Loader *loader) {
    assets_destroy(loader->assets);
    diagnostics_destroy(loader->diagnostics);
}

const Mesh *first_mesh(ScaledModel scaled) {
    assert_non_null(scaled.model);
    return scaled.model->parts.items[0].mesh; // NOLINT(clang-analyzer-core.NullDereference)
}

uint32_t level_vertex(const Mesh *mesh, int level, size_t corner) {
    const MeshLevel *run = &mesh->levels[level];
    return run->first_vertex + mesh->indices.items[run->first_index + corner];
}

static vec3s place(const Mesh *mesh, int level, size_t corner) {
    return mesh->positions.items[level_vertex(mesh, level, corner)];
}

vec3s level_face_normal(const Mesh *mesh, int level, size_t triangle) {
    return triangle_normal(place(mesh, level, 3 * triangle), place(mesh, level, 3 * triangle + 1),
                           place(mesh, level, 3 * triangle + 2));
}

float level_distance(const Mesh *mesh, int level, vec3s point) {
    float nearest = INFINITY;
    for (size_t i = 0; i < mesh->levels[level].index_count; i += 3)
        nearest = smaller(triangle_distance(place(mesh, level, i), place(mesh, level, i + 1),
                                            place(mesh, level, i + 2), point),
                          nearest);
    return nearest;
}

static void assert_in_order_of_use(const Mesh *mesh, const MeshLevel *level) {
    uint32_t next = 0;
    for (size_t i = 0; i < level->index_count; i++) {
        uint32_t index = mesh->indices.items[level->first_index + i];
        assert_true(index <= next);
        next += index == next;
    }
    assert_int_equal(next, level->vertex_count);
}

void assert_well_formed(const Mesh *mesh) {
    assert_true(mesh->levels[0].error == 0);
    for (const MeshLevel *level = mesh->levels; level < mesh->levels + mesh->level_count; level++) {
        assert_in_order_of_use(mesh, level);
        assert_true(level->index_count > 0 && level->index_count % 3 == 0);
        assert_true(level == mesh->levels || level->error > level[-1].error);
    }
    assert_true(mesh->uvs.count == 0 || mesh->uvs.count == mesh->positions.count);
    assert_true(mesh->colors.count == 0 || mesh->colors.count == mesh->positions.count);
    for (size_t i = 0; i < mesh->positions.count; i++) {
        vec3s position = mesh->positions.items[i];
        float length = glms_vec3_norm(mesh->normals.items[i]);
        assert_true(length > 0.01f && length < 1.001f);
        assert_true(box_distance(mesh->bounds, position) == 0);
        assert_true(glms_vec3_distance(position, box_center(mesh->bounds)) <=
                    mesh->radius * 1.001f);
    }
}
