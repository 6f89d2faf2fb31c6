// Drivers finish compiling a shader only when it first draws, so warming up means really drawing.
#include "api/handles.h"
#include "view/rehearsals.h"

static bool rehearse(DioramaRenderer *renderer, FrameRequest request, Rehearsal rehearsal,
                     Diagnostics *diagnostics) {
    Controls *controls = controls_create(renderer->scene->world);
    controls_inherit(controls, renderer->scene->controls);
    if (rehearsal.camera != NO_INDEX)
        controls_use_camera(controls, rehearsal.camera);
    request.controls = controls;
    request.frame.time = rehearsal.time;
    bool drawn = renderer_draw(renderer->renderer, &request, diagnostics);
    controls_destroy(controls);
    return drawn;
}

bool diorama_warm_up(DioramaRenderer *renderer, const DioramaFrame *frame, DioramaRun run,
                     DioramaReport *report) {
    GPU_IN_USE(renderer->gpu);
    FrameRequest request = {
        .frame = *frame, .rehearses = true, .sketches = true, .tries_stand_ins = run.is_live};
    bool ok = draw_now(renderer, request, report->diagnostics);
    renderer->picture = 0;
    if (!ok)
        return false;
    request.tries_stand_ins = false;
    Pose start = scene_pose(renderer->scene, frame);
    double seconds = run.seconds > 0 ? fmin(run.seconds, 1e9) : 0;
    Rehearsals plan = rehearsals_plan(&start, frame->time + seconds, run.is_live);
    for (size_t i = 0; ok && i < plan.count; i++)
        ok = rehearse(renderer, request, plan.items[i], report->diagnostics);
    // Once more: a driver may compile a shader again for the textures that a frame leaves bound.
    // This also leaves what is kept between frames, such as shadows, ready for the first.
    request.sketches = false;
    return ok &&
           rehearse(renderer, request, (Rehearsal){frame->time, NO_INDEX}, report->diagnostics);
}
