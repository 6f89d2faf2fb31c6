#include "render/renderer.h"

#include "base/span.h"
#include "render/effects.h"
#include "render/feed_pass.h"
#include "render/guides.h"
#include "render/overdraw.h"
#include "render/water_pass.h"
#include "view/camera_view.h"

struct Renderer {
    Gpu *gpu;
    Lease *lease;
    Workers *workers;
    View view; // of the last frame
    Passes passes;
    Props props;
    Stage stage; // the camera's
    WaterPass *water;
    FeedPass *feeds;
    Effects *effects;
    DioramaView mode; // of the last frame
    Inspection inspection;
    Target overdraw;
};

Renderer *renderer_create(Gpu *gpu, Lease *lease, Drawables *drawables, Workers *workers) {
    Renderer *renderer = NEW(Renderer, 1);
    renderer->gpu = gpu;
    renderer->lease = lease;
    renderer->workers = workers;
    OpenSpan span = span_begin(&gpu->observer, "create renderer", NULL);
    passes_create(&renderer->passes);
    renderer->passes.timeline = gpu->timeline;
    renderer->passes.flushes_often = gpu->is_software;
    renderer->props = props_create(drawables, lease);
    renderer->stage = stage_create(&renderer->props);
    renderer->water = water_pass_create(&renderer->stage);
    renderer->feeds = feed_pass_create(&renderer->props);
    renderer->effects = effects_create();
    span_end(&span);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    target_free(&renderer->overdraw);
    inspection_free(&renderer->inspection);
    effects_destroy(renderer->effects);
    feed_pass_destroy(renderer->feeds);
    water_pass_destroy(renderer->water);
    stage_destroy(&renderer->stage);
    props_destroy(&renderer->props);
    passes_destroy(&renderer->passes);
    free(renderer);
}

static Frame start_frame(Renderer *renderer, const FrameRequest *request,
                         Diagnostics *diagnostics) {
    const DioramaFrame *wanted = &request->frame;
    const World *world = renderer->props.drawables->world;
    Frame frame = {
        .gpu = renderer->gpu,
        .lease = renderer->lease,
        .workers = renderer->workers,
        .diagnostics = diagnostics,
        .passes = &renderer->passes,
        .world = world,
        .sketches = request->sketches,
        .mode = wanted->view,
        .transparent = wanted->transparent,
        .pose = pose_at(world, request->controls, wanted->time,
                        (float)wanted->width / (float)wanted->height),
    };
    frame.surroundings = pose_surroundings(&frame.pose);
    ViewRequest view = {wanted->width, wanted->height, wanted->reference,
                        renderer->gpu->has_clip_control};
    frame.view =
        camera_view(&frame.pose, &frame.surroundings, &renderer->props.drawables->bvh, view);
    inspection_adjust_view(&frame.view, wanted);
    Stage *stage = &renderer->stage;
    if (wanted->freeze_culling && !stage->culling_is_frozen)
        stage->frozen_view = frame.view;
    stage->culling_is_frozen = wanted->freeze_culling;
    stage->hides_sky = wanted->transparent;
    renderer->props.rehearses = request->rehearses;
    guides_adjust_view(&frame.view, wanted);
    passes_start_frame(frame.passes, wanted->time_passes);
    return frame;
}

// Decides what to draw, with no OpenGL call.
static void prepare(Renderer *renderer, Frame *frame) {
    props_prepare(&renderer->props, frame);
    stage_prepare(&renderer->stage, frame);
    if (mode_is_inspection(frame->mode)) {
        inspection_prepare(&renderer->inspection, &renderer->stage, frame);
        return;
    }
    water_pass_prepare(renderer->water, frame);
    feed_pass_prepare(renderer->feeds, frame);
}

static GLuint draw_inspection(Renderer *renderer, Frame *frame, const DioramaFrame *wanted) {
    stage_bind(&renderer->stage, frame);
    if (!inspection_draw(&renderer->inspection, &renderer->stage, frame))
        return 0;
    guides_draw(&renderer->stage, frame, wanted);
    return inspection_finish(&renderer->inspection, frame);
}

static GLuint draw(Renderer *renderer, Frame *frame, const FrameRequest *request) {
    props_upload(&renderer->props, frame);
    if (mode_is_inspection(frame->mode))
        return draw_inspection(renderer, frame, &request->frame);
    if (!feed_pass_draw(renderer->feeds, frame) || !water_pass_draw_mirrors(renderer->water, frame))
        return 0;
    stage_bind(&renderer->stage, frame);
    bool counts = frame->mode == DIORAMA_VIEW_OVERDRAW;
    if (counts ? !overdraw_begin(&renderer->overdraw, frame)
               : !effects_begin_scene(renderer->effects, frame, props_add_light(&renderer->props),
                                      request->stand_in))
        return 0;
    stage_draw_opaque(&renderer->stage, frame);
    if (!counts)
        effects_shade_opaque(renderer->effects, frame);
    water_pass_draw_blended(renderer->water, &renderer->stage, frame);
    guides_draw(&renderer->stage, frame, &request->frame);
    return counts ? overdraw_finish(&renderer->overdraw, frame)
                  : effects_finish(renderer->effects, frame, &renderer->stage,
                                   request->tries_stand_ins);
}

GLuint renderer_draw(Renderer *renderer, const FrameRequest *request, Diagnostics *diagnostics) {
    double start = clock_milliseconds();
    size_t errors_before = diagnostics_error_count(diagnostics);
    Gpu *gpu = renderer->gpu;
    OpenSpan span = span_begin(&gpu->observer, "pose, cull and sort", NULL);
    Frame frame = start_frame(renderer, request, diagnostics);
    prepare(renderer, &frame);
    span_end(&span);
    renderer->view = frame.view;
    renderer->mode = frame.mode;
    renderer->passes.counters.cpu_ms = clock_milliseconds() - start;
    timeline_begin(gpu->timeline, request->rehearses ? "warm-up frame" : "frame",
                   &renderer->passes.counters);
    gpu_begin_frame(gpu);
    GLuint picture = draw(renderer, &frame, request);
    timeline_end(gpu->timeline, &renderer->passes.counters);
    gpu_end_frame(gpu);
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

DioramaCounters renderer_counters(const Renderer *renderer, bool wait) {
    const World *world = renderer->props.drawables->world;
    DioramaCounters counters = passes_read(&renderer->passes, wait);
    counters.renderer = renderer->gpu->renderer;
    counters.objects_drawn += draw_list_count_objects(&renderer->stage.draw_list, world);
    counters.objects_occluded = renderer->stage.draw_list.occluded_count;
    counters.particles = renderer->props.display.sparks + renderer->props.emissions.alive;
    counters.depth_scale =
        renderer->mode == DIORAMA_VIEW_DEPTH ? renderer->inspection.depth_scale : 0;
    counters.id_channels = renderer->mode == DIORAMA_VIEW_ID ? id_channels(world) : 0;
    describe_camera(&renderer->view, &counters);
    return counters;
}

const Inspection *renderer_inspection(const Renderer *renderer) {
    return &renderer->inspection;
}
