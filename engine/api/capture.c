#include "api/handles.h"
#include "gpu/renderdoc.h"

bool diorama_can_capture(DioramaReport *report) {
    return renderdoc_require(report->diagnostics);
}

void diorama_begin_capture(DioramaContext *context) {
    gpu_make_current(context->gpu);
    renderdoc_begin_capture();
}

const char *diorama_end_capture(DioramaContext *context, DioramaReport *report) {
    gpu_make_current(context->gpu);
    Text *path = &context->capture_path;
    return renderdoc_end_capture(path, report->diagnostics) ? path->items : NULL;
}
