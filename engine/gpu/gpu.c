#include "gpu/gpu.h"

#include "gpu/driver_messages.h"
#include "gpu/headless.h"
#include "gpu/host_state.h"
#include "gpu/objects.h"
#include "gpu/renderdoc.h"

#include <string.h>

enum { LARGEST_BLOCK = 16384 }; // bytes; all that OpenGL 3.3 promises

static bool names_software_renderer(const char *renderer) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

Gpu *gpu_create(GLADloadfunc find_function, DioramaObserver observer, Diagnostics *diagnostics) {
    Headless *headless = NULL;
    if (!find_function && !(headless = headless_create(observer.message, diagnostics)))
        return NULL;
    if (headless)
        headless_take(headless);
    int version = gladLoadGL(headless ? headless_find_function : find_function);
    if (headless)
        headless_release(headless);
    if (version < GLAD_MAKE_VERSION(3, 3)) {
        report_error(diagnostics, NOWHERE, "no OpenGL 3.3 context is current");
        headless_destroy(headless);
        return NULL;
    }
    Gpu *gpu = NEW(Gpu, 1);
    gpu->headless = headless;
    GPU_IN_USE(gpu);
    gpu->observer = observer;
    gpu->timeline = timeline_create(&gpu->observer);
    gpu->messages = driver_messages_create(&gpu->observer);
    // RenderDoc offers gDEBugger's markers too, and would list each beside its debug group.
    if (GLAD_GL_GREMEDY_string_marker && renderdoc_is_present())
        GLAD_GL_GREMEDY_string_marker = GLAD_GL_GREMEDY_frame_terminator = false;
    gpu->renderer = (const char *)glGetString(GL_RENDERER);
    gpu->is_software = names_software_renderer(gpu->renderer);
    gpu->has_clip_control = GLAD_GL_ARB_clip_control;
    gpu->most_anisotropy = 1;
    if (GLAD_GL_EXT_texture_filter_anisotropic)
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &gpu->most_anisotropy);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_texture);
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &gpu->most_samplers);
    gpu->no_vertices = gpu_new_vertex_array("no vertices");
    gpu->blank_block = gpu_new_buffer(GL_UNIFORM_BUFFER, "blank block");
    glBufferData(GL_UNIFORM_BUFFER, LARGEST_BLOCK, (char[LARGEST_BLOCK]){0}, GL_STATIC_DRAW);
    return gpu;
}

Gpu *gpu_begin_use(Gpu *gpu) {
    if (gpu->use_depth++ > 0)
        return gpu;
    if (gpu->headless)
        headless_take(gpu->headless);
    else
        gpu->host_state = host_state_put_aside();
    return gpu;
}

void gpu_end_use(Gpu **in_use) {
    Gpu *gpu = *in_use;
    if (--gpu->use_depth > 0)
        return;
    if (gpu->headless)
        headless_release(gpu->headless);
    else
        host_state_restore(gpu->host_state);
}

static void delete_objects(Gpu *gpu) {
    GPU_IN_USE(gpu);
    glUseProgram(0);
    store_free(&gpu->store);
    glDeleteVertexArrays(1, &gpu->no_vertices);
    glDeleteBuffers(1, &gpu->blank_block);
    timeline_destroy(gpu->timeline);
    driver_messages_destroy(gpu->messages);
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu)
        return;
    delete_objects(gpu);
    headless_destroy(gpu->headless);
    free(gpu);
}

void gpu_begin_frame(const Gpu *gpu) {
    for (GLuint slot = 0; slot < BLOCK_COUNT; slot++)
        glBindBufferBase(GL_UNIFORM_BUFFER, slot, gpu->blank_block);
}

void gpu_end_frame(const Gpu *gpu) {
    if (gpu->headless && GLAD_GL_GREMEDY_frame_terminator)
        glFrameTerminatorGREMEDY();
    timeline_collect(gpu->timeline);
}

GLenum gpu_take_error(void) {
    enum { MOST_FLAGS = 16 }; // a lost context may raise one for ever
    GLenum error = glGetError();
    for (int i = 0; error != GL_NO_ERROR && i < MOST_FLAGS; i++)
        if (glGetError() == GL_OUT_OF_MEMORY)
            error = GL_OUT_OF_MEMORY;
    return error;
}

bool gpu_check(Diagnostics *diagnostics) {
    GLenum error = gpu_take_error();
    if (error == GL_NO_ERROR)
        return true;
    if (error == GL_OUT_OF_MEMORY)
        return report_error(diagnostics, NOWHERE,
                            "the graphics driver ran out of memory; try a smaller picture, or "
                            "smaller textures and models");
    return report_error(diagnostics, NOWHERE, "OpenGL raised error 0x%04x", error);
}
