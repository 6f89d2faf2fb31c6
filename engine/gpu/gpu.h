// An OpenGL 3.3 core context, and what it can do.
//
// Depth is reversed everywhere: 1 is near and 0 is far, which suits a float depth buffer.
#pragma once

#include "base/diagnostics.h"
#include "gpu/store.h"
#include "gpu/timeline.h"

typedef struct {
    struct Headless *headless; // NULL when the context is the host's
    DioramaObserver observer;
    Timeline *timeline; // NULL unless the observer wants spans
    struct DriverMessages *messages;
    const char *renderer; // the driver's name
    bool is_software;
    bool has_clip_control; // clip-space depth can run from 0 to 1, which keeps its precision
    float most_anisotropy; // 1 without the extension
    int largest_texture;
    int most_samplers;  // of a fragment shader
    GLuint no_vertices; // a vertex array for draws that work from gl_VertexID alone
    GLuint blank_block; // a uniform buffer of zeroes
    Store store;
    int use_depth;                // how many uses have begun and not ended
    struct HostState *host_state; // during a use of the host's context
} Gpu;

// Uses the current context, or with no `find_function` makes its own. NULL after reporting why.
Gpu *gpu_create(GLADloadfunc find_function, DioramaObserver observer, Diagnostics *diagnostics);
void gpu_destroy(Gpu *gpu);

// From here to the end of the block, OpenGL calls go to this context and find nothing that a host
// has set. Afterwards the host has its own context and state back. Uses may nest.
// NOLINTBEGIN(bugprone-macro-parentheses): it is a declaration
#define GPU_IN_USE(gpu)                                                                            \
    __attribute__((cleanup(gpu_end_use), unused)) Gpu *in_use = gpu_begin_use(gpu)
// NOLINTEND(bugprone-macro-parentheses)

Gpu *gpu_begin_use(Gpu *gpu);
void gpu_end_use(Gpu **in_use);

// A block that a shader declares must have a buffer even if it is never read, so each gets one.
void gpu_begin_frame(const Gpu *gpu);
// Tells debuggers that a frame is over, where no swap of a window's buffers will.
void gpu_end_frame(const Gpu *gpu);

// As glGetError, but clears all the flags that a driver may have.
GLenum gpu_take_error(void);
// False, after reporting it, if OpenGL has raised an error since the last check.
bool gpu_check(Diagnostics *diagnostics);

// Clip-space z over w at the far plane; at the near plane it is 1.
static inline float gpu_far_z(const Gpu *gpu) {
    return gpu->has_clip_control ? 0 : -1;
}
