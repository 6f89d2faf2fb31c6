#include "api/handles.h"
#include "gpu/renderdoc.h"

bool diorama_can_capture(DioramaReport *report) {
    return renderdoc_require(report->diagnostics);
}

void diorama_begin_capture(DioramaContext *context) {
    GPU_IN_USE(context->gpu);
    renderdoc_begin_capture();
}

const char *diorama_end_capture(DioramaContext *context, DioramaReport *report) {
    GPU_IN_USE(context->gpu);
    Text *path = &context->capture_path;
    return renderdoc_end_capture(path, report->diagnostics) ? path->items : NULL;
}
