// The shapes with flat sides. They have no triangles to spare, and so only one level.
#include "asset/primitives.h"

static void add_side(Draft *draft, const vec3s *corners, const vec2s *uvs, uint32_t count) {
    vec3s normal = triangle_normal(corners[0], corners[1], corners[2]);
    for (uint32_t i = 0; i < count; i++)
        draft_add_vertex(draft,
                         (DraftVertex){.position = corners[i], .normal = normal, .uv = uvs[i]});
    draft_add_fan(draft, count);
}

// A unit square, `distance` from the origin, whose texture has its top towards `up`.
static void add_square(Draft *draft, vec3s normal, vec3s up, float distance) {
    const vec2s uvs[] = {VEC2(0, 0), VEC2(1, 0), VEC2(1, 1), VEC2(0, 1)};
    vec3s right = glms_vec3_cross(up, normal), corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = glms_vec3_muladds(right, uvs[i].x - 0.5f, glms_vec3_scale(normal, distance));
        corners[i] = glms_vec3_muladds(up, uvs[i].y - 0.5f, corners[i]);
    }
    add_side(draft, corners, uvs, 4);
}

static void add_triangle(Draft *draft, vec3s left, vec3s right, vec3s top) {
    add_side(draft, (vec3s[]){left, right, top}, (vec2s[]){VEC2(0, 0), VEC2(1, 0), VEC2(0.5f, 1)},
             3);
}

static Mesh *finish(const char *name, Draft *draft) {
    Mesh *mesh = mesh_create(name);
    draft->has_uvs = true;
    mesh_add_level(mesh, draft, 0);
    draft_free(draft);
    return mesh;
}

Mesh *box_mesh(void) {
    Draft draft = {0};
    for (int sign = -1; sign <= 1; sign += 2) {
        add_square(&draft, VEC3(sign, 0, 0), VEC3(0, 1, 0), 0.5f);
        add_square(&draft, VEC3(0, sign, 0), VEC3(0, 0, -sign), 0.5f);
        add_square(&draft, VEC3(0, 0, sign), VEC3(0, 1, 0), 0.5f);
    }
    return finish("box", &draft);
}

Mesh *plane_mesh(void) {
    Draft draft = {0};
    add_square(&draft, VEC3(0, 1, 0), VEC3(0, 0, -1), 0);
    return finish("plane", &draft);
}

Mesh *pyramid_mesh(void) {
    const vec3s base[] = {VEC3(-0.5f, -0.5f, 0.5f), VEC3(0.5f, -0.5f, 0.5f),
                          VEC3(0.5f, -0.5f, -0.5f), VEC3(-0.5f, -0.5f, -0.5f)};
    Draft draft = {0};
    for (int i = 0; i < 4; i++)
        add_triangle(&draft, base[i], base[(i + 1) % 4], VEC3(0, 0.5f, 0));
    add_square(&draft, VEC3(0, -1, 0), VEC3(0, 0, 1), 0.5f);
    return finish("pyramid", &draft);
}

Mesh *tetrahedron_mesh(void) {
    const float x = 1 / sqrtf(6), y = -1.0f / 6, z = sqrtf(2) / 3;
    const vec3s base[] = {VEC3(0, y, z), VEC3(x, y, -z / 2), VEC3(-x, y, -z / 2)};
    Draft draft = {0};
    for (int i = 0; i < 3; i++)
        add_triangle(&draft, base[i], base[(i + 1) % 3], VEC3(0, 0.5f, 0));
    add_triangle(&draft, base[2], base[1], base[0]);
    return finish("tetrahedron", &draft);
}
