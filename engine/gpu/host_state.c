#include "gpu/host_state.h"

#include "base/memory.h"
#include "gpu/slots.h"

#include <stdbool.h>

typedef struct {
    GLenum name;
    GLint usual;
} Setting;

// clang-format off
static const Setting SWITCHES[] = {
    {GL_BLEND, 0}, {GL_COLOR_LOGIC_OP, 0}, {GL_CULL_FACE, 0}, {GL_DEPTH_CLAMP, 0},
    {GL_DEPTH_TEST, 0}, {GL_DITHER, 1}, {GL_FRAMEBUFFER_SRGB, 0}, {GL_LINE_SMOOTH, 0},
    {GL_MULTISAMPLE, 1}, {GL_POLYGON_OFFSET_FILL, 0}, {GL_POLYGON_OFFSET_LINE, 0},
    {GL_POLYGON_SMOOTH, 0}, {GL_PRIMITIVE_RESTART, 0}, {GL_PROGRAM_POINT_SIZE, 0},
    {GL_RASTERIZER_DISCARD, 0}, {GL_SAMPLE_ALPHA_TO_COVERAGE, 0}, {GL_SAMPLE_ALPHA_TO_ONE, 0},
    {GL_SAMPLE_COVERAGE, 0}, {GL_SAMPLE_MASK, 0}, {GL_SCISSOR_TEST, 0}, {GL_STENCIL_TEST, 0},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, 0},
    {GL_CLIP_DISTANCE0, 0}, {GL_CLIP_DISTANCE1, 0}, {GL_CLIP_DISTANCE2, 0}, {GL_CLIP_DISTANCE3, 0},
    {GL_CLIP_DISTANCE4, 0}, {GL_CLIP_DISTANCE5, 0}, {GL_CLIP_DISTANCE6, 0}, {GL_CLIP_DISTANCE7, 0},
};

static const Setting PIXEL_STORE[] = {
    {GL_PACK_ALIGNMENT, 4}, {GL_PACK_ROW_LENGTH, 0}, {GL_PACK_SKIP_ROWS, 0},
    {GL_PACK_SKIP_PIXELS, 0}, {GL_PACK_SWAP_BYTES, 0},
    {GL_UNPACK_ALIGNMENT, 4}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SWAP_BYTES, 0},
    {GL_UNPACK_IMAGE_HEIGHT, 0}, {GL_UNPACK_SKIP_IMAGES, 0},
};

typedef struct {
    GLenum target, query;
} BindingPoint;

static const BindingPoint BUFFERS[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER},
};

static const BindingPoint TEXTURES[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
};

static const GLenum BLEND_QUERIES[] = {
    GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
};

static const GLenum STENCIL_QUERIES[2][7] = {
    {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
     GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
    {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
     GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK},
};
// clang-format on

// How triangles become pixels.
typedef struct {
    GLint viewport[4], scissor[4], color_mask[4], blend[6], stencil[2][7], polygon_mode[2];
    GLint depth_mask, depth_test, culled_face, front_face, provoking_vertex, clip_origin,
        clip_depth;
    GLfloat clear_color[4], offset_factor, offset_units, line_width;
    GLdouble clear_depth, depth_range[2];
} Rasterizing;

static const Rasterizing USUAL_RASTERIZING = {
    .color_mask = {1, 1, 1, 1},
    .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD},
    .stencil = {{GL_ALWAYS, 0, -1, GL_KEEP, GL_KEEP, GL_KEEP, -1},
                {GL_ALWAYS, 0, -1, GL_KEEP, GL_KEEP, GL_KEEP, -1}},
    .polygon_mode = {GL_FILL},
    .depth_mask = 1,
    .depth_test = GL_LESS,
    .culled_face = GL_BACK,
    .front_face = GL_CCW,
    .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
    .clip_origin = GL_LOWER_LEFT,
    .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
    .line_width = 1,
    .clear_depth = 1,
    .depth_range = {0, 1},
};

// All zeroes but for `active_texture` is OpenGL's default.
typedef struct {
    GLint program, vertex_array, read_framebuffer, draw_framebuffer, active_texture;
    GLint buffers[COUNT_OF(BUFFERS)];
    GLint samplers[SLOT_COUNT], textures[SLOT_COUNT][COUNT_OF(TEXTURES)];
    struct {
        GLint64 buffer, start, size;
    } blocks[BLOCK_COUNT];
} Bound;

struct HostState {
    bool switches[COUNT_OF(SWITCHES)];
    GLint pixel_store[COUNT_OF(PIXEL_STORE)];
    Rasterizing rasterizing;
    Bound bound;
};

static void get_rasterizing(Rasterizing *state) {
    glGetIntegerv(GL_VIEWPORT, state->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state->scissor);
    glGetIntegerv(GL_COLOR_WRITEMASK, state->color_mask);
    for (size_t i = 0; i < COUNT_OF(BLEND_QUERIES); i++)
        glGetIntegerv(BLEND_QUERIES[i], &state->blend[i]);
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < COUNT_OF(*STENCIL_QUERIES); i++)
            glGetIntegerv(STENCIL_QUERIES[side][i], &state->stencil[side][i]);
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    glGetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    glGetIntegerv(GL_DEPTH_FUNC, &state->depth_test);
    glGetIntegerv(GL_CULL_FACE_MODE, &state->culled_face);
    glGetIntegerv(GL_FRONT_FACE, &state->front_face);
    glGetIntegerv(GL_PROVOKING_VERTEX, &state->provoking_vertex);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    glGetFloatv(GL_LINE_WIDTH, &state->line_width);
    glGetDoublev(GL_DEPTH_CLEAR_VALUE, &state->clear_depth);
    glGetDoublev(GL_DEPTH_RANGE, state->depth_range);
    if (GLAD_GL_ARB_clip_control) {
        glGetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
    }
}

static void set_rasterizing(const Rasterizing *state) {
    const GLint *viewport = state->viewport, *scissor = state->scissor, *mask = state->color_mask;
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    glBlendFuncSeparate(state->blend[0], state->blend[1], state->blend[2], state->blend[3]);
    glBlendEquationSeparate(state->blend[4], state->blend[5]);
    for (int side = 0; side < 2; side++) {
        const GLint *stencil = state->stencil[side];
        GLenum face = side ? GL_BACK : GL_FRONT;
        glStencilFuncSeparate(face, stencil[0], stencil[1], stencil[2]);
        glStencilOpSeparate(face, stencil[3], stencil[4], stencil[5]);
        glStencilMaskSeparate(face, stencil[6]);
    }
    glPolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
    glDepthMask(state->depth_mask);
    glDepthFunc(state->depth_test);
    glCullFace(state->culled_face);
    glFrontFace(state->front_face);
    glProvokingVertex(state->provoking_vertex);
    const GLfloat *color = state->clear_color;
    glClearColor(color[0], color[1], color[2], color[3]);
    glPolygonOffset(state->offset_factor, state->offset_units);
    glLineWidth(state->line_width);
    glClearDepth(state->clear_depth);
    glDepthRange(state->depth_range[0], state->depth_range[1]);
    if (GLAD_GL_ARB_clip_control)
        glClipControl(state->clip_origin, state->clip_depth);
}

static void get_bound(Bound *bound) {
    glGetIntegerv(GL_CURRENT_PROGRAM, &bound->program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &bound->vertex_array);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound->read_framebuffer);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound->draw_framebuffer);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &bound->active_texture);
    for (size_t i = 0; i < COUNT_OF(BUFFERS); i++)
        glGetIntegerv(BUFFERS[i].query, &bound->buffers[i]);
    for (int block = 0; block < BLOCK_COUNT; block++) {
        glGetInteger64i_v(GL_UNIFORM_BUFFER_BINDING, block, &bound->blocks[block].buffer);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, block, &bound->blocks[block].start);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, block, &bound->blocks[block].size);
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        glActiveTexture(GL_TEXTURE0 + slot);
        glGetIntegerv(GL_SAMPLER_BINDING, &bound->samplers[slot]);
        for (size_t i = 0; i < COUNT_OF(TEXTURES); i++)
            glGetIntegerv(TEXTURES[i].query, &bound->textures[slot][i]);
    }
}

static void set_bound(const Bound *bound) {
    // A program that was deleted while in use is gone by now.
    glUseProgram(glIsProgram(bound->program) ? bound->program : 0);
    glBindVertexArray(bound->vertex_array);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, bound->read_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound->draw_framebuffer);
    for (int block = 0; block < BLOCK_COUNT; block++) {
        if (bound->blocks[block].size > 0)
            glBindBufferRange(GL_UNIFORM_BUFFER, block, bound->blocks[block].buffer,
                              bound->blocks[block].start, bound->blocks[block].size);
        else
            glBindBufferBase(GL_UNIFORM_BUFFER, block, bound->blocks[block].buffer);
    }
    for (size_t i = 0; i < COUNT_OF(BUFFERS); i++)
        glBindBuffer(BUFFERS[i].target, bound->buffers[i]);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindSampler(slot, bound->samplers[slot]);
        for (size_t i = 0; i < COUNT_OF(TEXTURES); i++)
            glBindTexture(TEXTURES[i].target, bound->textures[slot][i]);
    }
    glActiveTexture(bound->active_texture);
}

static void set_switch(GLenum name, bool is_on) {
    (is_on ? glEnable : glDisable)(name);
}

HostState *host_state_put_aside(void) {
    // An error of the host's would be taken for ours. A lost context never runs out of them.
    for (int kinds = 0; kinds < 8 && glGetError() != GL_NO_ERROR; kinds++)
        continue;
    HostState *state = NEW(HostState, 1);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        state->switches[i] = glIsEnabled(SWITCHES[i].name);
        set_switch(SWITCHES[i].name, SWITCHES[i].usual);
    }
    for (size_t i = 0; i < COUNT_OF(PIXEL_STORE); i++) {
        glGetIntegerv(PIXEL_STORE[i].name, &state->pixel_store[i]);
        glPixelStorei(PIXEL_STORE[i].name, PIXEL_STORE[i].usual);
    }
    get_rasterizing(&state->rasterizing);
    set_rasterizing(&USUAL_RASTERIZING);
    get_bound(&state->bound);
    set_bound(&(Bound){.active_texture = GL_TEXTURE0});
    return state;
}

void host_state_restore(HostState *state) {
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        set_switch(SWITCHES[i].name, state->switches[i]);
    for (size_t i = 0; i < COUNT_OF(PIXEL_STORE); i++)
        glPixelStorei(PIXEL_STORE[i].name, state->pixel_store[i]);
    set_rasterizing(&state->rasterizing);
    set_bound(&state->bound);
    free(state);
}
