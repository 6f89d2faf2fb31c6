#include "gpu/headless.h"

#include "base/memory.h"
#include "base/system.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

// A context and its surfaces, of EGL or of GLX.
typedef struct {
    void *display, *draw, *read, *context;
} Current;

struct Headless {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
    Current hosts_egl, hosts_glx; // put aside while ours is current
};

GLADapiproc headless_find_function(const char *name) {
    return eglGetProcAddress(name);
}

// A window on X11 mostly has its context from GLX, and EGL refuses to take a thread over from that.
static AnyFunction *glx_function(const char *name) {
    return loaded_function("libGLX.so.0", name);
}

static void *glx_get(const char *name) {
    void *(*get)(void) = (void *(*)(void))glx_function(name);
    return get ? get() : NULL;
}

static void glx_make_current(Current current) {
    typedef int MakeCurrent(void *display, void *draw, void *read, void *context);
    ((MakeCurrent *)glx_function("glXMakeContextCurrent"))(current.display, current.draw,
                                                           current.read, current.context);
}

void headless_take(Headless *headless) {
    headless->hosts_egl = (Current){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                                    eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    headless->hosts_glx = (Current){0};
    if (eglMakeCurrent(headless->display, headless->surface, headless->surface,
                       headless->context) ||
        !glx_get("glXGetCurrentContext"))
        return;
    headless->hosts_glx =
        (Current){glx_get("glXGetCurrentDisplay"), glx_get("glXGetCurrentDrawable"),
                  glx_get("glXGetCurrentReadDrawable"), glx_get("glXGetCurrentContext")};
    glx_make_current((Current){.display = headless->hosts_glx.display});
    eglMakeCurrent(headless->display, headless->surface, headless->surface, headless->context);
}

void headless_release(const Headless *headless) {
    Current hosts = headless->hosts_egl;
    eglMakeCurrent(hosts.context ? hosts.display : headless->display, hosts.draw, hosts.read,
                   hosts.context);
    if (headless->hosts_glx.context)
        glx_make_current(headless->hosts_glx);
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
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, wanted_config, &config, 1, &found) || found == 0)
        return false;
    EGLenum hosts_api = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    eglBindAPI(hosts_api);
    if (context == EGL_NO_CONTEXT)
        return false;
    *headless = (Headless){display, eglCreatePbufferSurface(display, config, wanted_surface),
                           .context = context};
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
    eglDestroySurface(headless->display, headless->surface);
    eglDestroyContext(headless->display, headless->context);
    free(headless);
}
