#include "gpu/headless.h"

#include "base/memory.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

struct Headless {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

GLADapiproc headless_find_function(const char *name) {
    return eglGetProcAddress(name);
}

void headless_make_current(const Headless *headless) {
    if (eglGetCurrentContext() != headless->context)
        eglMakeCurrent(headless->display, headless->surface, headless->surface, headless->context);
}

static bool open_device(Headless *headless, EGLDeviceEXT device, bool for_debugging) {
    static const EGLint wanted_config[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT, EGL_NONE};
    const EGLint wanted_context[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     for_debugging,
                                     EGL_NONE};
    // Nothing is drawn to this surface, but RenderDoc wants there to be one.
    static const EGLint wanted_surface[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    EGLConfig config;
    EGLint found = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted_config, &config, 1, &found) || found == 0)
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    if (context == EGL_NO_CONTEXT)
        return false;
    *headless =
        (Headless){display, eglCreatePbufferSurface(display, config, wanted_surface), context};
    headless_make_current(headless);
    return true;
}

Headless *headless_create(bool for_debugging, Diagnostics *diagnostics) {
    PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES]; // drivers list real GPUs before software renderers
    EGLint count = 0;
    if (list_devices)
        list_devices(MOST_DEVICES, devices, &count);
    Headless *headless = NEW(Headless, 1);
    for (EGLint i = 0; i < count; i++)
        if (open_device(headless, devices[i], for_debugging))
            return headless;
    free(headless);
    report_error(diagnostics, NOWHERE,
                 "found no OpenGL 3.3 driver; install your graphics card's driver, or Mesa's "
                 "software one (on Debian and Ubuntu: apt install libegl-mesa0 libgl1-mesa-dri)");
    return NULL;
}

// The display stays initialised, because every context on the same device shares it.
void headless_destroy(Headless *headless) {
    if (!headless)
        return;
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(headless->display, headless->surface);
    eglDestroyContext(headless->display, headless->context);
    free(headless);
}
