#include "render/inspection.h"

#include "asset/picture_file.h"
#include "asset/primitives.h"
#include "render/screen_pass.h"
#include "world/rotation.h"

enum { ID_HALF = 4096, DEPTH_STEPS = 65535 };

void inspection_free(Inspection *inspection) {
    target_free(&inspection->scene);
    target_free(&inspection->picture);
    object_ids_free(&inspection->ids);
    ARRAY_FREE(inspection->terrain_tags);
    ARRAY_FREE(inspection->values);
}

void inspection_adjust_view(View *view, const DioramaFrame *wanted) {
    DioramaView mode = wanted->view;
    bool exact = mode_is_exact(mode);
    bool full_detail = exact || mode == DIORAMA_VIEW_FLAT || mode == DIORAMA_VIEW_GOURAUD;
    view->allowed_error = full_detail ? 0 : view->allowed_error;
    view->allows_outlines &= !full_detail && mode != DIORAMA_VIEW_WIREFRAME;
    view->multisampled &= !exact && mode != DIORAMA_VIEW_OVERDRAW;
    // What fog would have hidden shows when there is no fog, or no background to melt into.
    if (exact || mode == DIORAMA_VIEW_WIREFRAME || wanted->transparent)
        view_set_depth_range(view, view->near, view->far, INFINITY);
}

// Each half is small enough to come through interpolation unchanged.
static vec3s id_tag(uint32_t id) {
    uint32_t high = id / ID_HALF;
    return VEC3((float)(id % ID_HALF), (float)high, 0);
}

static vec3s detail_tag(const Batch *batch) {
    static const vec3s LEVELS[] = {{{0.8f, 0.06f, 0.05f}}, {{0.9f, 0.3f, 0.02f}},
                                   {{0.85f, 0.7f, 0.03f}}, {{0.12f, 0.6f, 0.08f}},
                                   {{0.02f, 0.5f, 0.6f}},  {{0.04f, 0.13f, 0.8f}}};
    return batch->as_outline ? VEC3(0.45f, 0.1f, 0.8f)
                             : LEVELS[MIN(batch->level, COUNT_OF(LEVELS) - 1)];
}

// For what has neither an id nor a level: ink that stands out from the background, or grey.
static vec3s plain_tag(const Frame *frame) {
    if (frame->mode != DIORAMA_VIEW_WIREFRAME)
        return VEC3(0.45f, 0.45f, 0.45f);
    bool on_light = glms_vec3_dot(frame->surroundings.background, VEC3(0.21f, 0.72f, 0.07f)) > 0.2f;
    return on_light ? VEC3(0.005f, 0.01f, 0.03f) : VEC3(0.55f, 0.7f, 0.85f);
}

void inspection_prepare(Inspection *inspection, Stage *stage, Frame *frame) {
    bool shows_ids = frame->mode == DIORAMA_VIEW_ID;
    if (shows_ids && !inspection->has_ids)
        inspection->ids = object_ids_assign(frame->world);
    inspection->has_ids |= shows_ids;
    DrawList *list = &stage->draw_list;
    vec3s plain = plain_tag(frame);
    FOR_EACH (batch, list->batches) {
        bool has_levels = frame->world->looks.items[batch->look].mesh->level_count > 1;
        vec3s tag = frame->mode == DIORAMA_VIEW_DETAIL && has_levels ? detail_tag(batch) : plain;
        for (size_t i = batch->first_instance, left = batch->instance_count; left--; i++) {
            uint32_t instance = list->candidates.items[list->order.items[i].value];
            vec4s *color = &list->instances.items[i].color;
            *color = glms_vec4(
                shows_ids ? id_tag(inspection->ids.of_instance.items[instance]) : tag, color->a);
        }
    }
    ARRAY_RESIZE(inspection->terrain_tags, frame->world->terrains.count);
    for (size_t i = 0; i < frame->world->terrains.count; i++)
        inspection->terrain_tags.items[i] =
            glms_vec4(shows_ids ? id_tag(inspection->ids.of_terrain.items[i]) : plain, 1);
    frame->terrain_tags = inspection->terrain_tags.items;
}

// Water counts as its level surface, without waves.
static void draw_waters(const Inspection *inspection, Surfaces *surfaces, Frame *frame) {
    const World *world = frame->world;
    ARRAY(DrawnInstance) planes = {0};
    for (size_t i = 0; i < world->waters.count; i++) {
        const PlacedWater *placed = &world->waters.items[i];
        Transform place;
        if (!pose_placement(&frame->pose, &placed->placement, &place))
            continue;
        transform_stretch(&place, VEC3(placed->water->size.x, 1, placed->water->size.y));
        place.basis.col[0].y = place.basis.col[2].y = 0;
        place.basis.col[1] = VEC3(0, 1, 0);
        if (glms_mat3_det(place.basis) < 0)
            place.basis.col[0] = glms_vec3_negate(place.basis.col[0]);
        vec3s tag = frame->mode == DIORAMA_VIEW_ID ? id_tag(inspection->ids.of_water.items[i])
                                                   : plain_tag(frame);
        ARRAY_PUSH(planes, drawn_instance(&place, frame->view.eye, glms_vec4(tag, 1)));
    }
    Material material = world->default_material;
    material.two_sided = true;
    Geometry geometry = {.vertex = "surface/mesh.vert", .fragment = "surface/mesh.frag"};
    if (planes.count > 0 && surfaces_use(surfaces, frame, &material, &geometry)) {
        Mesh *plane = plane_mesh();
        mesh_pass_draw_loose(frame, plane, planes.items, planes.count);
        mesh_destroy(plane);
    }
    ARRAY_FREE(planes);
    frame_reset_state(frame);
}

static void draw_surfaces(const Inspection *inspection, Stage *stage, Frame *frame) {
    mesh_pass_draw_opaque(stage->props->meshes, frame, stage->props->surfaces);
    terrain_pass_draw(stage->terrain, frame, stage->props->surfaces, false);
    terrain_pass_draw(stage->terrain, frame, stage->props->surfaces, true);
    pass_begin(frame->passes, "transparent");
    mesh_pass_draw_transparent(stage->props->meshes, frame, stage->props->surfaces, 0, SIZE_MAX);
    pass_end(frame->passes);
    draw_waters(inspection, stage->props->surfaces, frame);
}

static bool begin_scene(Inspection *inspection, Frame *frame) {
    const View *view = &frame->view;
    TargetShape shape = {
        view->width, view->height,       mode_has_values(frame->mode) ? GL_R32F : GL_RGBA16,
        GL_NEAREST,  view->multisampled, .has_depth = true};
    if (!target_bind(&inspection->scene, shape, "inspection", frame))
        return false;
    frame->target = &inspection->scene;
    frame->shaders_encode = false;
    bool is_blank = frame->transparent || mode_is_exact(frame->mode);
    vec4s paper = is_blank ? (vec4s){0} : glms_vec4(frame->surroundings.background, 1);
    glClearColor(paper.r, paper.g, paper.b, paper.a);
    glClearDepth(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

bool inspection_draw(Inspection *inspection, Stage *stage, Frame *frame) {
    if (!begin_scene(inspection, frame))
        return false;
    bool has_edges = !mode_is_exact(frame->mode);
    bool fills = frame->mode != DIORAMA_VIEW_WIREFRAME;
    // Faces lie a little behind their edges, and hide the edges of what they cover.
    glPolygonOffset(-1, -4);
    (has_edges ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glColorMask(fills, fills, fills, fills);
    pass_begin(frame->passes, "faces");
    draw_surfaces(inspection, stage, frame);
    pass_end(frame->passes);
    frame->passes->counters.objects_drawn += terrain_pass_count(stage->terrain);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (!has_edges)
        return true;
    terrain_pass_rewind(stage->terrain, frame);
    frame->draws_edges = true;
    pass_begin(frame->passes, "edges");
    draw_surfaces(inspection, stage, frame);
    pass_end(frame->passes);
    frame->draws_edges = false;
    return true;
}

// Returns the range of those that are not 0.
static Range read_values(Inspection *inspection) {
    int width = inspection->scene.shape.width, height = inspection->scene.shape.height;
    ARRAY_RESIZE(inspection->values, (size_t)width * height);
    glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, inspection->values.items);
    picture_flip_rows(inspection->values.items, width, height);
    Range range = {INFINITY, 0};
    FOR_EACH (value, inspection->values)
        range =
            (Range){*value > 0 ? smaller(range.min, *value) : range.min, larger(range.max, *value)};
    return range.max > 0 ? range : (Range){1, 1};
}

// A power of two is exact in any arithmetic, and seldom changes between frames.
static double choose_depth_scale(const Frame *frame, float farthest) {
    if (is_given(frame->pose.viewpoint.far))
        return (double)frame->view.far / DEPTH_STEPS;
    return exp2(ceil(log2((double)farthest / DEPTH_STEPS)));
}

GLuint inspection_finish(Inspection *inspection, Frame *frame) {
    const Target *scene = &inspection->scene;
    Range range = mode_has_values(frame->mode) ? read_values(inspection) : (Range){1, 1};
    inspection->depth_scale = choose_depth_scale(frame, range.max);
    TargetShape shape = {scene->shape.width, scene->shape.height, GL_SRGB8_ALPHA8,
                         .filter = GL_NEAREST};
    if (!target_bind(&inspection->picture, shape, "picture", frame))
        return 0;
    Text defines = {0};
    text_append(&defines, "%s", inspection_defines(frame->mode));
    define_if(&defines, scene->shape.multisampled, "MULTISAMPLED");
    define_if(&defines, frame->transparent, "KEEPS_ALPHA");
    GLuint program = screen_pass_program(frame, "views/show.frag", defines.items);
    ARRAY_FREE(defines);
    uniform_vec2(program, "depth_range", VEC2(range.min, larger(range.max, range.min * 1.01f)));
    target_read(scene, SLOT_SOURCE);
    glDisable(GL_FRAMEBUFFER_SRGB);
    pass_begin(frame->passes, "show");
    pass_draw_fullscreen(frame->passes, frame->gpu);
    pass_end(frame->passes);
    glEnable(GL_FRAMEBUFFER_SRGB);
    return inspection->picture.framebuffer;
}
