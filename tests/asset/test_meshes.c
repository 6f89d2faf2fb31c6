// Authored triangles: mending them, and making their levels of detail.
#include "support/check.h"
#include "support/meshes.h"

#include "asset/simplify/simplify.h"
#include "base/random.h"

#define LIST_OF(array)                                                                             \
    { array, COUNT_OF(array) }

static ScaledModel load(const Loader *loader, const Triangles *triangles) {
    return model_of_object(loader, &(Object){.type = OBJECT_MESH, .triangles = triangles});
}

TEST(missing_normals_are_smooth_up_to_the_crease_angle) {
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5};
    for (int is_steep = 0; is_steep < 2; is_steep++) {
        float drop = is_steep ? -1 : -0.2f;
        const vec3s roof[] = {VEC3(-1, drop, 1), VEC3(-1, drop, 0), VEC3(0, 0, 1),
                              VEC3(0, 0, 0),     VEC3(1, drop, 1),  VEC3(1, drop, 0)};
        Loader loader = loader_create();
        const Mesh *mesh = first_mesh(
            load(&loader, &(Triangles){.positions = LIST_OF(roof), .indices = LIST_OF(indices)}));
        assert_int_equal(mesh->positions.count, is_steep ? 8 : 6);
        for (size_t i = 0; i < mesh->positions.count; i++)
            if (mesh->positions.items[i].x == 0)
                assert_near(mesh->normals.items[i].y, is_steep ? sqrt(0.5) : 1, 1e-6);
        loader_destroy(&loader);
    }
}

TEST(broken_normals_are_mended_and_empty_triangles_dropped) {
    const vec3s positions[] = {VEC3(0, 0, 0), VEC3(1e-20f, 0, 0), VEC3(0, 1e-20f, 0),
                               VEC3(0, 0, 0), VEC3(1, 1, 1),      VEC3(2, 2, 2)};
    const vec3s normals[6] = {VEC3(0, 0, 0), VEC3(0, 0, 1e30f), VEC3(NAN, 0, 0)};
    Triangles triangles = {.positions = LIST_OF(positions), .normals = LIST_OF(normals)};
    Loader loader = loader_create();
    const Mesh *mesh = first_mesh(load(&loader, &triangles));
    assert_int_equal(mesh->indices.count, 3);
    FOR_EACH (normal, mesh->normals)
        assert_vec3_near(*normal, 0, 0, 1, 1e-6);
    assert_nothing_reported(loader.diagnostics);

    assert_int_equal(
        load(&loader, &(Triangles){.positions = {positions + 3, 3}}).model->parts.count, 0);
    assert_reported(loader.diagnostics, "warning: no triangle");
    loader_destroy(&loader);
}

TEST(equal_meshes_are_one_and_colours_pass_through) {
    const vec3s positions[] = {VEC3(0, 0, 0), VEC3(1, 0, 0), VEC3(0, 1, 0)};
    const vec3s colors[] = {VEC3(0.5f, 0, 1), VEC3(0.5f, 0, 1), VEC3(0.5f, 0, 1)};
    Triangles plain = {.positions = LIST_OF(positions)}, again = plain, coloured = plain;
    coloured.colors.items = colors, coloured.colors.count = 3;
    Loader loader = loader_create();
    assert_ptr_equal(load(&loader, &plain).model, load(&loader, &again).model);
    assert_int_equal(first_mesh(load(&loader, &plain))->colors.count, 0);
    assert_vec3_near(first_mesh(load(&loader, &coloured))->colors.items[0], 0.5, 0, 1, 0);
    loader_destroy(&loader);
}

TEST(only_so_many_small_meshes_are_given_levels) {
    enum { MESHES = 40, CORNERS = 3 * 1000 };
    static vec3s positions[MESHES + CORNERS];
    static Triangles meshes[MESHES];
    for (int i = 0; i < MESHES + CORNERS; i++)
        positions[i] = VEC3(i, i % 2, 0);
    Loader loader = loader_create();
    for (int i = 0; i < MESHES; i++) {
        meshes[i] = (Triangles){.positions = {positions + i, CORNERS}};
        assert_int_equal(first_mesh(load(&loader, &meshes[i]))->level_count > 1, i < 30);
    }
    loader_destroy(&loader);
}

// A square of `cells` a side, in space wherever `shape` puts it.
static void add_sheet(Draft *draft, uint32_t cells, DraftVertex (*shape)(vec2s at, int which),
                      int which) {
    for (uint32_t row = 0; row <= cells; row++)
        for (uint32_t column = 0; column <= cells; column++) {
            uint32_t here = draft_add_vertex(
                draft, shape(VEC2((float)column / cells, (float)row / cells), which));
            if (row && column) {
                draft_add_triangle(draft, here - cells - 2, here - cells - 1, here);
                draft_add_triangle(draft, here - cells - 2, here, here - 1);
            }
        }
}

// Each side has one spot of a palette texture to itself.
static DraftVertex cube_side(vec2s at, int side) {
    DraftVertex vertex = {.uv = VEC2(side / 8.0f, 0)};
    float sign = side < 3 ? 1 : -1;
    vertex.position.raw[side % 3] = sign;
    vertex.position.raw[(side + 1) % 3] = (2 * at.x - 1) * sign;
    vertex.position.raw[(side + 2) % 3] = 2 * at.y - 1;
    return vertex;
}

static DraftVertex lumpy_ball_side(vec2s at, int side) {
    vec3s out = glms_vec3_normalize(cube_side(at, side).position);
    return (DraftVertex){.position =
                             glms_vec3_scale(out, 1 + 0.2f * sinf(5 * out.x) * sinf(4 * out.y))};
}

// A ball with a spike as long as itself, one cell wide.
static DraftVertex spiked_ball_side(vec2s at, int side) {
    vec3s out = glms_vec3_normalize(cube_side(at, side).position);
    return (DraftVertex){.position = glms_vec3_scale(out, out.y == 1 ? 3 : 1)};
}

static Mesh *simplified(Draft *draft) {
    draft_mend(draft);
    Mesh *mesh = mesh_create("test");
    mesh_add_levels(mesh, draft, NULL);
    draft_free(draft);
    assert_well_formed(mesh);
    return mesh;
}

static Mesh *six_sheets(uint32_t cells, DraftVertex (*shape)(vec2s at, int which)) {
    Draft draft = {.has_uvs = shape == cube_side};
    for (int side = 0; side < 6; side++)
        add_sheet(&draft, cells, shape, side);
    return simplified(&draft);
}

// A level's error is at least 0.4 of its farthest deviation.
static void assert_within_the_stated_error(const Mesh *mesh, uint32_t step) {
    for (int level = 1; level < mesh->level_count; level++)
        for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i += step)
            assert_true(level_distance(mesh, level, mesh->positions.items[i]) <=
                        2.501f * mesh->levels[level].error + 1e-6f);
}

TEST(levels_are_many_close_and_honest) {
    Mesh *mesh = six_sheets(20, lumpy_ball_side);
    assert_true(mesh->level_count >= 14);
    assert_true(mesh->levels[mesh->level_count - 1].index_count <= 3 * 12);
    assert_within_the_stated_error(mesh, 17);
    for (int level = 1; level < mesh->level_count; level++) {
        uint32_t triangles = mesh->levels[level].index_count / 3;
        assert_true(mesh->levels[level].vertex_count <= triangles + 4);
        assert_true(mesh->levels[level].error < 30.0f / triangles);
    }
    mesh_destroy(mesh);
}

TEST(a_thin_limb_outlasts_the_detail_around_it) {
    Mesh *mesh = six_sheets(12, spiked_ball_side);
    for (int level = 1; level < mesh->level_count && mesh->levels[level].index_count > 3 * 20;
         level++)
        assert_true(level_distance(mesh, level, VEC3(0, 3, 0)) < 0.3f);
    mesh_destroy(mesh);
}

TEST(hard_edges_and_seams_neither_stall_nor_smear) {
    Mesh *mesh = six_sheets(8, cube_side);
    int level = 0;
    while (level + 1 < mesh->level_count && mesh->levels[level + 1].error < 1e-3f)
        level++;
    assert_true(mesh->levels[level].index_count <= 3 * 20);
    for (size_t i = 0; i < mesh->levels[level].index_count; i++) {
        uint32_t vertex = level_vertex(mesh, level, i);
        vec3s face = level_face_normal(mesh, level, i / 3);
        assert_near(glms_vec3_dot(mesh->normals.items[vertex], face), 1, 1e-4);
        int side = (int)(mesh->uvs.items[vertex].x * 8);
        assert_near(face.raw[side % 3], side < 3 ? 1 : -1, 1e-4);
    }
    mesh_destroy(mesh);
}

// Every other row and column is raised, so that all the edges are hard.
static DraftVertex waffle_side(vec2s at, int side) {
    bool raised = lroundf(8 * at.x) % 2 && lroundf(8 * at.y) % 2;
    return (DraftVertex){.position =
                             glms_vec3_scale(cube_side(at, side).position, raised ? 1.4f : 1)};
}

TEST(a_hard_edged_model_keeps_its_vertices_in_place) {
    Mesh *mesh = six_sheets(8, waffle_side);
    assert_true(mesh->level_count > 4);
    for (size_t i = 0; i < mesh->positions.count; i++)
        assert_near(level_distance(mesh, 0, mesh->positions.items[i]), 0, 1e-5);
    mesh_destroy(mesh);
}

TEST(a_flat_sheet_that_is_painted_keeps_its_detail) {
    Draft draft = {.has_colors = true};
    add_sheet(&draft, 16, cube_side, 0);
    Random random = {1};
    FOR_EACH (vertex, draft.vertices)
        vertex->color[0] = random_between(&random, 0, 1);
    Mesh *mesh = simplified(&draft);
    assert_true(mesh->level_count > 1 && mesh->levels[1].error > 0.005f);
    mesh_destroy(mesh);
}

TEST(tangles_of_random_triangles_give_honest_levels) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        Draft draft = {.has_uvs = seed % 2};
        uint32_t count = 10 + (uint32_t)(seed * seed * 3);
        for (uint32_t i = 0; i < count; i++) {
            DraftVertex vertex = {.uv.x = seed % 2 ? random_between(&random, 0, 1) : 0};
            for (int axis = 0; axis < 3; axis++) // on a lattice, so that many coincide or line up
                vertex.position.raw[axis] = floorf(random_between(&random, 0, 2.0f + (float)seed));
            draft_add_vertex(&draft, vertex);
        }
        for (int i = 0; i < 3 * 150; i++)
            ARRAY_PUSH(draft.indices, (uint32_t)(random_bits(&random) % count));
        Mesh *mesh = simplified(&draft);
        assert_within_the_stated_error(mesh, 3);
        mesh_destroy(mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_normals_are_smooth_up_to_the_crease_angle),
        cmocka_unit_test(broken_normals_are_mended_and_empty_triangles_dropped),
        cmocka_unit_test(equal_meshes_are_one_and_colours_pass_through),
        cmocka_unit_test(only_so_many_small_meshes_are_given_levels),
        cmocka_unit_test(levels_are_many_close_and_honest),
        cmocka_unit_test(a_thin_limb_outlasts_the_detail_around_it),
        cmocka_unit_test(hard_edges_and_seams_neither_stall_nor_smear),
        cmocka_unit_test(a_hard_edged_model_keeps_its_vertices_in_place),
        cmocka_unit_test(a_flat_sheet_that_is_painted_keeps_its_detail),
        cmocka_unit_test(tangles_of_random_triangles_give_honest_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
