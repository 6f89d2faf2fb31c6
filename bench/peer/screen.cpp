#include "screen.hpp"

#include "setup.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stb_image_write.h>

static EGLDisplay first_device_display() {
    auto list_devices = PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device;
    EGLint count = 0;
    if (!list_devices || !list_devices(1, &device, &count) || count == 0)
        throw std::runtime_error("there is no EGL device");
    return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
}

void open_screen() {
    // With no colour sizes named, deeper formats than 8 bits are not preferred.
    const EGLint needs[] = {EGL_RENDERABLE_TYPE,
                            EGL_OPENGL_BIT,
                            EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_BUFFER_SIZE,
                            24,
                            EGL_DEPTH_SIZE,
                            24,
                            EGL_NONE};
    const EGLint format[] = {
        EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB, EGL_NONE};
    EGLDisplay display = first_device_display();
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, needs, &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, format);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    if (!surface || !context || !eglMakeCurrent(display, surface, surface, context))
        throw std::runtime_error("cannot create an OpenGL context");
}

void save_screen(const std::string &png_path) {
    std::vector<unsigned char> pixels(3 * WIDTH * HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    stbi_flip_vertically_on_write(true);
    if (!stbi_write_png(png_path.c_str(), WIDTH, HEIGHT, 3, pixels.data(), 0))
        throw std::runtime_error("cannot write " + png_path);
}
