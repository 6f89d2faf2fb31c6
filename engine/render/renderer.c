#include "render/renderer.h"

#include "base/clock.h"
#include "gpu/objects.h"
#include "render/effects.h"
#include "render/fireworks_pass.h"
#include "render/mesh_pass.h"
#include "render/sky_light.h"
#include "render/sky_pass.h"
#include "render/terrain.h"
#include "view/camera_view.h"
#include "view/fireworks_glow.h"
#include "view/occluders.h"

struct Renderer {
    Gpu *gpu;
    Workers *workers;
    Drawables *drawables;
    Occlusion *occlusion;
    DrawList draw_list;
    View view; // of the last frame
    Passes passes;
    GLuint frame_block;
    Lighting *lighting;
    Surfaces *surfaces;
    MeshPass *meshes;
    TerrainPass *terrain;
    SkyPass *sky;
    SkyLight sky_light;
    Display display;
    FireworksPass *fireworks;
    Effects *effects;
};

Renderer *renderer_create(Gpu *gpu, Drawables *drawables, Workers *workers) {
    Renderer *renderer = NEW(Renderer, 1);
    renderer->gpu = gpu;
    renderer->workers = workers;
    renderer->drawables = drawables;
    renderer->occlusion = occlusion_create();
    passes_create(&renderer->passes);
    renderer->frame_block = gpu_new_buffer(GL_UNIFORM_BUFFER, "frame");
    renderer->lighting = lighting_create(drawables->world, glow_light_count(drawables->world));
    renderer->surfaces = surfaces_create(drawables->world);
    renderer->meshes = mesh_pass_create(drawables);
    renderer->terrain = terrain_pass_create();
    renderer->sky_light = sky_light_create(drawables->world);
    renderer->sky = sky_pass_create();
    renderer->fireworks = fireworks_pass_create(drawables->world);
    renderer->effects = effects_create();
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    effects_destroy(renderer->effects);
    fireworks_pass_destroy(renderer->fireworks);
    ARRAY_FREE(renderer->display.rockets);
    terrain_pass_destroy(renderer->terrain);
    sky_light_destroy(&renderer->sky_light);
    sky_pass_destroy(renderer->sky);
    mesh_pass_destroy(renderer->meshes);
    surfaces_destroy(renderer->surfaces);
    lighting_destroy(renderer->lighting);
    glDeleteBuffers(1, &renderer->frame_block);
    passes_destroy(&renderer->passes);
    draw_list_free(&renderer->draw_list);
    occlusion_destroy(renderer->occlusion);
    free(renderer);
}

static Frame start_frame(Renderer *renderer, const FrameRequest *request,
                         Diagnostics *diagnostics) {
    const DioramaFrame *wanted = &request->frame;
    const World *world = renderer->drawables->world;
    Frame frame = {
        .gpu = renderer->gpu,
        .workers = renderer->workers,
        .diagnostics = diagnostics,
        .passes = &renderer->passes,
        .world = world,
        .pose = pose_at(world, request->controls, wanted->time,
                        (float)wanted->width / (float)wanted->height),
    };
    frame.surroundings = pose_surroundings(&frame.pose);
    ViewRequest view = {wanted->width, wanted->height, wanted->reference,
                        renderer->gpu->has_clip_control};
    frame.view = camera_view(&frame.pose, &frame.surroundings, &renderer->drawables->bvh, view);
    passes_start_frame(frame.passes, wanted->time_passes);
    return frame;
}

// Decides what to draw, with no OpenGL call.
static void prepare(Renderer *renderer, Frame *frame) {
    occlusion_start_view(renderer->occlusion, &frame->view);
    terrain_pass_prepare(renderer->terrain, frame, renderer->occlusion);
    occluders_add_instances(renderer->occlusion, renderer->drawables, &frame->pose, &frame->view);
    DrawListRequest request = {.drawables = renderer->drawables,
                               .pose = &frame->pose,
                               .view = &frame->view,
                               .occlusion = renderer->occlusion,
                               .backdrop = frame->surroundings.backdrop,
                               .workers = frame->workers};
    draw_list_build(&renderer->draw_list, &request);
    display_gather(&renderer->display, &frame->pose);
    fireworks_pass_prepare(renderer->fireworks, &renderer->display, &frame->view,
                           &renderer->draw_list);
    PosedLight glow[GLOW_LIGHTS];
    size_t glow_count = glow_lights(&renderer->display, frame->view.eye, glow);
    lighting_prepare(renderer->lighting, frame, glow, glow_count);
}

// Transparent meshes and fireworks, together from far to near.
static void draw_blended(Renderer *renderer, Frame *frame) {
    bool has_meshes = renderer->draw_list.batches.count > renderer->draw_list.opaque_batch_count;
    if (!has_meshes && fireworks_pass_next_turn(renderer->fireworks) == SIZE_MAX)
        return;
    pass_begin(frame->passes, has_meshes ? "transparent" : "fireworks");
    for (size_t drawn = 0, turn = 0; drawn < SIZE_MAX; drawn = turn) {
        turn = fireworks_pass_next_turn(renderer->fireworks);
        mesh_pass_draw_transparent(renderer->meshes, frame, renderer->surfaces, drawn, turn);
        if (turn < SIZE_MAX)
            fireworks_pass_draw_turn(renderer->fireworks, frame);
    }
    pass_end(frame->passes);
}

static GLuint draw(Renderer *renderer, Frame *frame, const Effect *stand_in) {
    frame_reset_state(frame);
    frame_upload(frame, renderer->frame_block);
    lighting_upload(renderer->lighting, frame);
    sky_pass_upload(renderer->sky, frame);
    sky_light_update(&renderer->sky_light, frame, sky_pass_version(renderer->sky));
    surfaces_start_frame(renderer->surfaces, frame, renderer->lighting);
    mesh_pass_start(renderer->meshes, &renderer->draw_list);

    bool adds_light = renderer->drawables->adds_light || frame->world->fireworks.count > 0;
    pass_begin(frame->passes, "opaque");
    if (!effects_begin_scene(renderer->effects, frame, adds_light, stand_in)) {
        pass_end(frame->passes);
        return 0;
    }
    mesh_pass_draw_opaque(renderer->meshes, frame, renderer->surfaces);
    pass_end(frame->passes);
    terrain_pass_draw(renderer->terrain, frame, renderer->surfaces, false);
    sky_pass_draw(renderer->sky, frame);

    terrain_pass_draw(renderer->terrain, frame, renderer->surfaces, true);
    draw_blended(renderer, frame);
    return effects_finish(renderer->effects, frame);
}

GLuint renderer_draw(Renderer *renderer, const FrameRequest *request, Diagnostics *diagnostics) {
    double start = clock_milliseconds();
    size_t errors_before = diagnostics_error_count(diagnostics);
    Frame frame = start_frame(renderer, request, diagnostics);
    prepare(renderer, &frame);
    renderer->view = frame.view;
    renderer->passes.counters.cpu_ms = clock_milliseconds() - start;
    GLuint picture = draw(renderer, &frame, request->stand_in);
    gpu_check(diagnostics);
    return diagnostics_error_count(diagnostics) == errors_before ? picture : 0;
}

static void describe_camera(const View *view, DioramaCounters *counters) {
    mat4s rotation = view_rotation(view), projection = view_projection(view, -1, 1);
    for (int i = 0; i < 16; i++) {
        counters->view[i] = rotation.raw[i / 4][i % 4];
        counters->projection[i] = projection.raw[i / 4][i % 4];
    }
    const double *matrix = counters->view;
    for (int row = 0; row < 3; row++)
        counters->view[12 + row] = -(matrix[row] * view->eye.x + matrix[4 + row] * view->eye.y +
                                     matrix[8 + row] * view->eye.z);
}

DioramaCounters renderer_counters(const Renderer *renderer) {
    const World *world = renderer->drawables->world;
    DioramaCounters counters = passes_read(&renderer->passes);
    counters.renderer = renderer->gpu->renderer;
    counters.objects = world->object_count;
    counters.objects_drawn += draw_list_count_objects(&renderer->draw_list, world);
    counters.objects_occluded = renderer->draw_list.occluded_count;
    counters.lights = world->lights.count;
    counters.particles = renderer->display.sparks;
    describe_camera(&renderer->view, &counters);
    return counters;
}
