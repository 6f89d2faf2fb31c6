// A sphere's outline: flat polygons in the XY plane, for shaders/surface/outline.vert to turn
// towards the eye. One of n corners has n - 2 triangles; a solid as true has about n * n / 2.
#include "asset/primitives.h"

static const int CORNERS[] = {48, 32, 24, 20, 16, 12, 10, 8, 7, 6, 5, 4};

// A large triangle and then the slivers beside it, which touches fewer pixels than a fan.
static void fill_arc(Draft *draft, uint32_t from, uint32_t to) {
    if (to - from < 2)
        return;
    uint32_t middle = (from + to) / 2;
    draft_add_triangle(draft, from, middle, to % (uint32_t)draft->vertices.count);
    fill_arc(draft, from, middle);
    fill_arc(draft, middle, to);
}

Mesh *sphere_outline_mesh(float radius) {
    Mesh *mesh = mesh_create("sphere outline");
    mesh->is_round = true;
    for (size_t level = 0; level < COUNT_OF(CORNERS); level++) {
        uint32_t corners = (uint32_t)CORNERS[level];
        float step = 2 * GLM_PIf / (float)corners;
        float reach = radius * sqrtf(step / sinf(step)); // gives it the circle's area
        Draft draft = {0};
        for (uint32_t i = 0; i < corners; i++) {
            vec3s position = VEC3(reach * cosf(step * (float)i), reach * sinf(step * (float)i), 0);
            // Its normal is how far across the sphere it lies, in radii.
            draft_add_vertex(&draft,
                             (DraftVertex){position, .normal = glms_vec3_divs(position, radius)});
        }
        uint32_t third = corners / 3, two_thirds = 2 * corners / 3;
        draft_add_triangle(&draft, 0, third, two_thirds);
        fill_arc(&draft, 0, third);
        fill_arc(&draft, third, two_thirds);
        fill_arc(&draft, two_thirds, corners);
        mesh_add_level(mesh, &draft, reach - radius);
        draft_free(&draft);
    }
    return mesh;
}
