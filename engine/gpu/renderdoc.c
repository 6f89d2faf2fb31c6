#include "gpu/renderdoc.h"

#include <dlfcn.h>
#include <renderdoc_app.h>
#include <string.h>
#include <unistd.h>

typedef RENDERDOC_API_1_1_2 Api;

static const Api *find_api(void) {
    void *library = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD), *api = NULL;
    if (!library)
        return NULL;
    void *symbol = dlsym(library, "RENDERDOC_GetAPI");
    pRENDERDOC_GetAPI get_api;
    memcpy(&get_api, &symbol, sizeof get_api); // ISO C has no cast for this
    if (get_api)
        get_api(eRENDERDOC_API_Version_1_1_2, &api);
    dlclose(library); // it was preloaded, so it stays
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
    return access(path->items, F_OK) == 0 ||
           report_error(diagnostics, NOWHERE, "RenderDoc could not write \"%s\"", path->items);
}
