#include "render/guides.h"

#include "asset/figure_meshes.h"
#include "world/body.h"
#include "world/rotation.h"

enum { BOX_CORNERS = 8, BOX_EDGES = 12 };

static bool has_guides(const DioramaFrame *wanted) {
    return (wanted->show_grid || wanted->show_bounds || wanted->freeze_culling) &&
           !mode_is_exact(wanted->view) && wanted->view != DIORAMA_VIEW_OVERDRAW;
}

void guides_adjust_view(View *view, const DioramaFrame *wanted) {
    if (has_guides(wanted))
        view_set_depth_range(view, smaller(view->near, 0.05f), view->far, INFINITY);
}

// Destroys the mesh.
static void draw_figure(const Stage *stage, Frame *frame, Mesh *mesh,
                        const DrawnInstance *instances, size_t count) {
    Material material = figure_material();
    Geometry geometry = {.defines = "#undef FOG\n#undef FOG_VOLUMES\n",
                         .transparent = true,
                         .figure = &mesh->figure};
    if (count > 0 && surfaces_use(stage->props->surfaces, frame, &material, &geometry))
        mesh_pass_draw_loose(frame, mesh, instances, count);
    mesh_destroy(mesh);
}

// It goes with the eye, and its cells are the power of ten that suits the eye's height.
static void draw_grid(const Stage *stage, Frame *frame) {
    const View *view = &frame->view;
    double height = view->orthographic ? view->half_extent.y : fabs(view->eye.y);
    double spacing = pow(10, floor(log10(fmax(height, 0.01) * 0.7)));
    Grid grid = {.size = (float)(600 * spacing),
                 .spacing = (float)spacing,
                 .width = 1,
                 .major = 10,
                 .color = VEC3(0.45f, 0.45f, 0.45f),
                 .axes = true};
    Mesh *mesh = grid_mesh(&grid);
    mesh->figure.middle = VEC2((float)(view->eye.x / spacing), (float)(view->eye.z / spacing));
    Transform place = {glms_mat3_scale(glms_mat3_identity(), grid.size),
                       {view->eye.x, 0, view->eye.z}};
    DrawnInstance instance = drawn_instance(&place, view->eye, glms_vec4_one());
    draw_figure(stage, frame, mesh, &instance, 1);
}

// Each bit of a corner's index picks its side along one axis.
static Mesh *edges_mesh(const vec3s corners[BOX_CORNERS], float width) {
    vec3s points[2 * BOX_EDGES], *point = points;
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        for (int axis = 1; axis < BOX_CORNERS; axis *= 2) {
            if (corner & axis)
                continue;
            *point++ = corners[corner];
            *point++ = corners[corner | axis];
        }
    }
    return lines_mesh(&(Lines){.points = {points, COUNT_OF(points)},
                               .style = LINES_SEGMENTS,
                               .color = VEC3(1, 1, 1),
                               .width = width,
                               .thickness = NAN});
}

static vec3s cube_corner(int corner) {
    return VEC3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
}

// Takes the cube from -1 to 1 to where the instance has this box.
static DrawnInstance around(DrawnInstance instance, Box box, vec4s color) {
    for (vec4s *row = instance.rows; row < instance.rows + 3; row++)
        *row = glms_vec4(glms_vec3_mul(glms_vec3(*row), box_half_size(box)),
                         glms_vec4_dot(*row, glms_vec4(box_center(box), 1)));
    instance.color = color;
    return instance;
}

static void draw_bounds(const Stage *stage, Frame *frame) {
    const World *world = frame->world;
    const vec4s green = VEC4(0.1f, 1, 0.2f, 1);
    ARRAY(DrawnInstance) boxes = {0};
    FOR_EACH (batch, stage->draw_list.batches) {
        const DrawnInstance *drawn = stage->draw_list.instances.items + batch->first_instance;
        for (size_t i = 0; i < batch->instance_count; i++)
            ARRAY_PUSH(boxes,
                       around(drawn[i], world->looks.items[batch->look].mesh->bounds, green));
    }
    for (size_t i = 0; i < world->terrains.count; i++) {
        Body body = terrain_body(world, i);
        Transform place;
        if (pose_placement(&frame->pose, body.placement, &place))
            ARRAY_PUSH(boxes,
                       around(drawn_instance(&place, frame->view.eye, green), body.box, green));
    }
    vec3s corners[BOX_CORNERS];
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] = cube_corner(i);
    draw_figure(stage, frame, edges_mesh(corners, 1), boxes.items, boxes.count);
    ARRAY_FREE(boxes);
}

// One with no far plane ends where the scene does.
static void draw_frustum(const Stage *stage, Frame *frame) {
    const World *world = frame->world;
    const View *frozen = &stage->frozen_view;
    float far = frozen->planes[FRUSTUM_PLANES - 1].w;
    if (!box_is_empty(world->bounds)) {
        vec3s middle =
            glms_vec3_add(offset_between(frozen->eye, world->anchor), box_center(world->bounds));
        far = smaller(
            far, glms_vec3_dot(middle, frozen->forward) +
                     glms_vec3_dot(box_half_size(world->bounds), glms_vec3_abs(frozen->forward)));
    }
    far = clamp(far, frozen->near + 1, 1e9f);
    vec3s corners[BOX_CORNERS];
    for (int i = 0; i < BOX_CORNERS; i++) {
        vec3s side = cube_corner(i);
        float depth = side.z > 0 ? far : frozen->near;
        vec2s half = glms_vec2_scale(frozen->half_extent, frozen->orthographic ? 1 : depth);
        corners[i] = VEC3(side.x * half.x, side.y * half.y, depth);
    }
    Transform place = {{.col = {frozen->right, frozen->up, frozen->forward}}, frozen->eye};
    DrawnInstance instance = drawn_instance(&place, frame->view.eye, VEC4(1, 0.6f, 0.02f, 1));
    draw_figure(stage, frame, edges_mesh(corners, 2), &instance, 1);
}

void guides_draw(const Stage *stage, const Frame *frame, const DioramaFrame *wanted) {
    if (!has_guides(wanted))
        return;
    Frame plain = *frame;
    plain.mode = DIORAMA_VIEW_SHADED;
    pass_begin(frame->passes, "guides");
    if (wanted->show_grid)
        draw_grid(stage, &plain);
    if (wanted->show_bounds)
        draw_bounds(stage, &plain);
    if (wanted->freeze_culling)
        draw_frustum(stage, &plain);
    frame_reset_state(frame);
    pass_end(frame->passes);
}
