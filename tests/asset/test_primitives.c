#include "support/check.h"
#include "support/meshes.h"

static const Primitive USUAL = {.size = {{1, 2, 3}},
                                .area = {{4, 5}},
                                .radius = 0.5f,
                                .height = 2,
                                .thickness = 0.25f,
                                .segments = 32,
                                .subdivisions = 3};

static Loader loader;

static ScaledModel shape(ObjectType type, Primitive primitive) {
    return model_of_object(&loader, &(Object){.type = type, .primitive = &primitive});
}

static vec3s scaled_corner(ScaledModel scaled, int level, size_t corner) {
    const Mesh *mesh = first_mesh(scaled);
    return glms_vec3_mul(mesh->positions.items[level_vertex(mesh, level, corner)], scaled.scale);
}

static double volume_of(ScaledModel scaled) {
    double sum = 0;
    for (size_t i = 0; i < first_mesh(scaled)->levels[0].index_count; i += 3)
        sum += glms_vec3_dot(
            scaled_corner(scaled, 0, i),
            glms_vec3_cross(scaled_corner(scaled, 0, i + 1), scaled_corner(scaled, 0, i + 2)));
    return sum / 6;
}

// Only a closed surface that faces outwards encloses the right volume.
TEST(each_solid_has_its_volume) {
    const double volumes[] = {
        [OBJECT_BOX] = 6,
        [OBJECT_SPHERE] = M_PI / 6,
        [OBJECT_CYLINDER] = M_PI / 2,
        [OBJECT_CONE] = M_PI / 6,
        [OBJECT_CAPSULE] = M_PI / 4 + M_PI / 6,
        [OBJECT_TORUS] = M_PI * M_PI / 64,
        [OBJECT_PYRAMID] = 2,
        [OBJECT_TETRAHEDRON] = 1 / (9 * sqrt(3)),
    };
    for (ObjectType type = OBJECT_BOX; type <= OBJECT_TETRAHEDRON; type++)
        assert_near(volume_of(shape(type, USUAL)), volumes[type], 0.02 * volumes[type]);
}

TEST(normals_agree_with_the_faces_at_every_level) {
    for (ObjectType type = OBJECT_BOX; type <= OBJECT_TETRAHEDRON; type++) {
        const Mesh *mesh = first_mesh(shape(type, USUAL));
        assert_well_formed(mesh);
        for (int level = 0; level < mesh->level_count; level++)
            for (size_t i = 0; i < mesh->levels[level].index_count; i++) {
                vec3s normal =
                    glms_vec3_normalize(mesh->normals.items[level_vertex(mesh, level, i)]);
                assert_true(glms_vec3_dot(normal, level_face_normal(mesh, level, i / 3)) >
                            (level ? 0.2f : 0.98f));
            }
    }
}

static float farthest_between(const Mesh *mesh, int from, int to) {
    float farthest = 0;
    size_t count = mesh->levels[from].index_count;
    for (size_t i = 0; i < count; i += 3 * (1 + count / 150)) {
        vec3s sum = {0};
        for (int corners = 1; corners <= 3; corners++) { // a corner, mid-edge and mid-face
            sum = glms_vec3_add(sum,
                                mesh->positions.items[level_vertex(mesh, from, i + corners - 1)]);
            farthest = larger(farthest, level_distance(mesh, to, glms_vec3_divs(sum, corners)));
        }
    }
    return farthest;
}

TEST(errors_are_honest_and_tight) {
    Primitive faceted = USUAL;
    faceted.segments = 6, faceted.subdivisions = 0;
    for (ObjectType type = OBJECT_SPHERE; type <= OBJECT_DISK; type++)
        for (int is_faceted = 0; is_faceted < 2; is_faceted++) {
            const Mesh *mesh = first_mesh(shape(type, is_faceted ? faceted : USUAL));
            assert_true(mesh->level_count >= (is_faceted ? 2 : 9));
            for (int level = 1; level < mesh->level_count; level++) {
                float real =
                    larger(farthest_between(mesh, level, 0), farthest_between(mesh, 0, level));
                assert_true(real <= mesh->levels[level].error * 1.02f);
                assert_true(is_faceted || real >= mesh->levels[level].error * 0.2f);
            }
        }
}

TEST(a_sphere_is_a_split_icosahedron) {
    Primitive primitive = USUAL;
    for (primitive.subdivisions = 0; primitive.subdivisions <= 4; primitive.subdivisions++) {
        ScaledModel sphere = shape(OBJECT_SPHERE, primitive);
        const Mesh *mesh = first_mesh(sphere);
        assert_int_equal(mesh->levels[0].index_count / 3, 20 << 2 * primitive.subdivisions);
        assert_near(level_distance(mesh, 0, VEC3(0.2628656f, 0.4253254f, 0)), 0, 1e-6);
    }
}

TEST(no_triangle_spans_the_texture_seam) {
    for (ObjectType type = OBJECT_SPHERE; type <= OBJECT_TORUS; type++) {
        const Mesh *mesh = first_mesh(shape(type, USUAL));
        for (size_t i = 0; i < mesh->levels[0].index_count; i++) {
            uint32_t here = level_vertex(mesh, 0, i), first = level_vertex(mesh, 0, i - i % 3);
            vec3s position = mesh->positions.items[here];
            if (fabsf(mesh->normals.items[here].y) == 1 && type != OBJECT_SPHERE)
                continue; // a cap
            assert_near(mesh->uvs.items[here].x, mesh->uvs.items[first].x, 0.26);
            if (position.z > 0.1f && fabsf(position.x) < 1e-6f)
                assert_near(mesh->uvs.items[here].x, 0.5, 1e-5);
        }
    }
}

TEST(a_box_shows_its_texture_upright_and_a_plane_to_the_north) {
    for (ObjectType type = OBJECT_BOX; type <= OBJECT_PLANE; type++) {
        const Mesh *mesh = first_mesh(shape(type, USUAL));
        for (size_t i = 0; i < mesh->positions.count; i++) {
            vec3s normal = mesh->normals.items[i], position = mesh->positions.items[i];
            vec3s up = normal.y == 0 ? VEC3(0, 1, 0) : VEC3(0, 0, -normal.y);
            assert_true(type == OBJECT_BOX || normal.y == 1);
            assert_near(mesh->uvs.items[i].y, 0.5 + glms_vec3_dot(position, up), 0);
            assert_near(mesh->uvs.items[i].x,
                        0.5 + glms_vec3_dot(position, glms_vec3_cross(up, normal)), 0);
        }
    }
}

TEST(the_first_vertex_is_on_positive_z) {
    Primitive primitive = USUAL;
    primitive.segments = 3;
    Box bounds = shape(OBJECT_CYLINDER, primitive).model->bounds;
    assert_near(bounds.max.z, 0.5, 1e-6);
    assert_near(bounds.min.z, -0.25, 1e-6);
}

TEST(sizes_share_a_mesh_and_are_met_exactly) {
    Primitive other = USUAL;
    other.radius = 3, other.height = 12.01f, other.thickness = 1.501f;
    for (ObjectType type = OBJECT_BOX; type <= OBJECT_TETRAHEDRON; type++)
        assert_ptr_equal(shape(type, other).model, shape(type, USUAL).model);
    ScaledModel capsule = shape(OBJECT_CAPSULE, other), torus = shape(OBJECT_TORUS, other);
    assert_vec3_near(glms_vec3_mul(capsule.model->bounds.max, capsule.scale), 3, 6.005, 3, 1e-5);
    assert_vec3_near(glms_vec3_mul(torus.model->bounds.max, torus.scale), 3.7505, 0.7505, 3.7505,
                     1e-5);
}

TEST(no_size_gives_a_scale_that_cannot_be_inverted) {
    for (ObjectType type = OBJECT_BOX; type <= OBJECT_TETRAHEDRON; type++) {
        ScaledModel nothing = shape(type, (Primitive){.segments = 3});
        assert_true(isnormal(nothing.scale.x * nothing.scale.y * nothing.scale.z));
        assert_well_formed(first_mesh(nothing));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_solid_has_its_volume),
        cmocka_unit_test(normals_agree_with_the_faces_at_every_level),
        cmocka_unit_test(errors_are_honest_and_tight),
        cmocka_unit_test(a_sphere_is_a_split_icosahedron),
        cmocka_unit_test(no_triangle_spans_the_texture_seam),
        cmocka_unit_test(a_box_shows_its_texture_upright_and_a_plane_to_the_north),
        cmocka_unit_test(the_first_vertex_is_on_positive_z),
        cmocka_unit_test(sizes_share_a_mesh_and_are_met_exactly),
        cmocka_unit_test(no_size_gives_a_scale_that_cannot_be_inverted),
    };
    loader = loader_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    loader_destroy(&loader);
    return failures;
}
