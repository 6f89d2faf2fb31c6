#include "api/handles.h"
#include "asset/picture_file.h"
#include "base/span.h"
#include "gpu/objects.h"
#include "render/shader_check.h"

DioramaContext *diorama_context_create(DioramaGlLoader loader, DioramaReport *report) {
    return diorama_context_create_observed(loader, (DioramaObserver){0}, report);
}

DioramaContext *diorama_context_create_observed(DioramaGlLoader loader, DioramaObserver observer,
                                                DioramaReport *report) {
    OpenSpan span = span_begin(&observer, "create context", NULL);
    Gpu *gpu = gpu_create(loader, observer, report->diagnostics);
    span_end(&span);
    if (!gpu)
        return NULL;
    DioramaContext *context = NEW(DioramaContext, 1);
    context->gpu = gpu;
    return context;
}

void diorama_context_destroy(DioramaContext *context) {
    if (!context)
        return;
    gpu_destroy(context->gpu);
    ARRAY_FREE(context->capture_path);
    free(context);
}

bool diorama_check_shaders(DioramaContext *context, const DioramaScene *scene,
                           DioramaReport *report) {
    GPU_IN_USE(context->gpu);
    return shaders_check(context->gpu, scene->authored, report->diagnostics);
}

static void start_on_world(DioramaRenderer *renderer) {
    const DioramaScene *scene = renderer->scene;
    renderer->version = scene->version;
    renderer->lease = lease_begin(&renderer->gpu->store);
    renderer->renderer =
        renderer_create(renderer->gpu, renderer->lease, scene->drawables, scene->workers);
}

DioramaRenderer *diorama_renderer_create(DioramaContext *context, DioramaScene *scene,
                                         DioramaReport *report) {
    GPU_IN_USE(context->gpu);
    if (!diorama_check_shaders(context, scene, report))
        return NULL;
    DioramaRenderer *renderer = NEW(DioramaRenderer, 1);
    renderer->gpu = context->gpu;
    renderer->scene = scene;
    start_on_world(renderer);
    if (gpu_check(report->diagnostics))
        return renderer;
    diorama_renderer_destroy(renderer);
    return NULL;
}

void diorama_renderer_destroy(DioramaRenderer *renderer) {
    if (!renderer)
        return;
    GPU_IN_USE(renderer->gpu);
    renderer_destroy(renderer->renderer);
    lease_end(renderer->lease);
    free(renderer);
}

bool draw_now(DioramaRenderer *renderer, FrameRequest request, Diagnostics *diagnostics) {
    const DioramaFrame *frame = &request.frame;
    int largest = MIN(LARGEST_IMAGE, renderer->gpu->largest_texture);
    if (MIN(frame->width, frame->height) < 1 || MAX(frame->width, frame->height) > largest)
        return report_error(diagnostics, NOWHERE,
                            "cannot draw a picture of %dx%d; each side must be from 1 to %d",
                            frame->width, frame->height, largest);
    if (!isfinite(frame->time))
        return report_error(diagnostics, NOWHERE, "a frame's time must be a finite number");
    if (!diorama_view_name(frame->view))
        return report_error(diagnostics, NOWHERE, "there is no view number %d", frame->view);
    GPU_IN_USE(renderer->gpu);
    DioramaScene *scene = renderer->scene;
    if (!scene_play(scene, frame->time, diagnostics))
        return false;
    Lease *earlier = NULL; // holds what the new world may want, until that has been drawn
    if (renderer->version != scene->version) {
        renderer_destroy(renderer->renderer);
        earlier = renderer->lease;
        start_on_world(renderer);
    }
    request.controls = scene->controls;
    request.stand_in = scene->stand_in_number ? &scene->stand_in : NULL;
    renderer->picture = renderer_draw(renderer->renderer, &request, diagnostics);
    lease_end(earlier);
    renderer->width = frame->width;
    renderer->height = frame->height;
    renderer->time = frame->time;
    renderer->view = frame->view;
    renderer->transparent = frame->transparent;
    return renderer->picture;
}

bool diorama_draw(DioramaRenderer *renderer, const DioramaFrame *frame, DioramaReport *report) {
    return draw_now(renderer, (FrameRequest){.frame = *frame}, report->diagnostics);
}

void diorama_finish(DioramaRenderer *renderer) {
    GPU_IN_USE(renderer->gpu);
    OpenSpan span = span_begin(&renderer->gpu->observer, "wait for the GPU", NULL);
    glFinish();
    span_end(&span);
}

// False when there is no picture yet.
static bool read_from_picture(const DioramaRenderer *renderer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->picture);
    glDisable(GL_FRAMEBUFFER_SRGB); // its bytes are encoded already
    return renderer->picture;
}

void diorama_present(DioramaRenderer *renderer, unsigned framebuffer) {
    GPU_IN_USE(renderer->gpu);
    bool has_picture = read_from_picture(renderer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    if (!has_picture) {
        glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
        return;
    }
    gpu_push_group("present");
    glBlitFramebuffer(0, 0, renderer->width, renderer->height, 0, 0, renderer->width,
                      renderer->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gpu_pop_group();
}

void diorama_read_pixels(DioramaRenderer *renderer, uint8_t *pixels) {
    GPU_IN_USE(renderer->gpu);
    if (!read_from_picture(renderer))
        return;
    OpenSpan span = span_begin(&renderer->gpu->observer, "read pixels", NULL);
    glReadPixels(0, 0, renderer->width, renderer->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    picture_flip_rows(pixels, renderer->width, renderer->height);
    span_end(&span);
}

bool diorama_save_picture(DioramaRenderer *renderer, const char *path, DioramaReport *report) {
    if (!renderer->picture)
        return report_error(report->diagnostics, NOWHERE, "there is no picture to save yet");
    bool has_values = mode_has_values(renderer->view);
    if ((has_values || renderer->transparent) && !text_ends_with(path, ".png"))
        return report_error(report->diagnostics, NOWHERE,
                            "cannot write \"%s\": only a .png can hold %s", path,
                            has_values ? "depths or ids" : "a transparent background");
    if (has_values)
        return save_values(renderer, path, report->diagnostics);
    uint8_t *pixels = NEW(uint8_t, 4 * (size_t)renderer->width * (size_t)renderer->height);
    diorama_read_pixels(renderer, pixels);
    bool saved = picture_save(path, renderer->width, renderer->height, pixels, report->diagnostics);
    free(pixels);
    return saved;
}

static DioramaCounters read_counters(DioramaRenderer *renderer, bool wait) {
    GPU_IN_USE(renderer->gpu);
    bool is_current = renderer->picture && renderer->version == renderer->scene->version;
    if (!is_current)
        return (DioramaCounters){0};
    DioramaCounters counters = renderer_counters(renderer->renderer, wait);
    const DioramaScene *scene = renderer->scene;
    Headcount present =
        pose_headcount(&(Pose){scene->world, scene->controls, .time = renderer->time});
    counters.objects = present.objects;
    counters.lights = present.lights;
    return counters;
}

DioramaCounters diorama_counters(DioramaRenderer *renderer) {
    return read_counters(renderer, true);
}

DioramaCounters diorama_recent_counters(DioramaRenderer *renderer) {
    return read_counters(renderer, false);
}
