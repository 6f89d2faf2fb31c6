#include "gpu/renderdoc.h"

#include "base/file.h"
#include "base/system.h"

#include <renderdoc_app.h>
#include <string.h>

typedef RENDERDOC_API_1_1_2 Api;

static const Api *find_api(void) {
    pRENDERDOC_GetAPI get_api =
        (pRENDERDOC_GetAPI)loaded_function("librenderdoc.so", "RENDERDOC_GetAPI");
    void *api = NULL;
    if (get_api)
        get_api(eRENDERDOC_API_Version_1_1_2, &api);
    return api;
}

bool renderdoc_is_present(void) {
    return find_api();
}

bool renderdoc_require(Diagnostics *diagnostics) {
    return renderdoc_is_present() ||
           report_error(
               diagnostics, NOWHERE,
               "cannot capture a frame unless RenderDoc starts the program; launch it from "
               "qrenderdoc, or put \"renderdoccmd capture -w -d . -c NAME\" before it");
}

void renderdoc_begin_capture(void) {
    const Api *api = find_api();
    if (api)
        api->StartFrameCapture(NULL, NULL);
}

bool renderdoc_end_capture(Text *path, Diagnostics *diagnostics) {
    const Api *api = find_api();
    if (!api)
        return renderdoc_require(diagnostics);
    uint32_t index = api->GetNumCaptures(), size = 0;
    if (!api->EndFrameCapture(NULL, NULL) || !api->GetCapture(index, NULL, &size, NULL))
        return report_error(diagnostics, NOWHERE, "RenderDoc could not capture the frame");
    ARRAY_RESERVE(*path, size); // which counts the final zero
    api->GetCapture(index, path->items, NULL, NULL);
    path->count = strlen(path->items);
    // RenderDoc lists a capture even when it could not write it.
    return file_exists(path->items) ||
           report_error(diagnostics, NOWHERE, "RenderDoc could not write \"%s\"", path->items);
}
