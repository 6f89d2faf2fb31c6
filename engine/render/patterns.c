#include "render/patterns.h"

#include "asset/relief.h"
#include "base/color.h"
#include "base/random.h"
#include "gpu/objects.h"
#include "render/screen_pass.h"

enum { NOISE_DEPTH = 256 }; // the cells after which shaders/patterns/noise.glsl repeats in time

static const GLenum SWITCHES[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB,
                                  GL_CLIP_DISTANCE0};

typedef struct {
    GLint framebuffer, program, vertex_array, viewport[4], polygon_mode[2];
    GLboolean was_on[COUNT_OF(SWITCHES)];
} Interrupted;

static vec3s encoded(vec3s linear) {
    return VEC3(linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b));
}

// Members that the type has no key for may hold NaN.
static float or_zero(float value) {
    return is_given(value) ? value : 0;
}

Pattern pattern_of(const Texture *texture, bool as_normals) {
    Pattern pattern = {
        .type = texture->type,
        .style = texture->style,
        .resolution = texture->resolution,
        .octaves = texture->octaves,
        .color_count = (int)texture->colors.count,
        .per_channel = texture->per_channel,
        .as_normals = as_normals,
        .seed = (float)(hash_bytes(&texture->seed, sizeof texture->seed) >> 40),
        .gain = or_zero(texture->gain),
        .speed = or_zero(texture->speed),
        .gap = or_zero(texture->gap),
        .count = VEC2(roundf(texture->count.x), roundf(texture->count.y)),
    };
    if (texture->type == TEXTURE_BRICKS)
        pattern.mortar = encoded(texture->mortar);
    for (int i = 0; i < pattern.color_count; i++)
        pattern.colors[i] = encoded(texture->colors.items[i]);
    return pattern;
}

static Interrupted interrupt_pass(void) {
    Interrupted pass;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &pass.framebuffer);
    glGetIntegerv(GL_CURRENT_PROGRAM, &pass.program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &pass.vertex_array);
    glGetIntegerv(GL_VIEWPORT, pass.viewport);
    glGetIntegerv(GL_POLYGON_MODE, pass.polygon_mode);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        pass.was_on[i] = glIsEnabled(SWITCHES[i]);
        glDisable(SWITCHES[i]);
    }
    return pass;
}

static void resume_pass(const Interrupted *pass) {
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)pass->framebuffer);
    glUseProgram((GLuint)pass->program);
    glBindVertexArray((GLuint)pass->vertex_array);
    glViewport(pass->viewport[0], pass->viewport[1], pass->viewport[2], pass->viewport[3]);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)pass->polygon_mode[0]);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        if (pass->was_on[i])
            glEnable(SWITCHES[i]);
}

// Finer layers than these would be smaller than a texel.
static int visible_octaves(const Pattern *pattern) {
    float fitting = log2f((float)pattern->resolution / smaller(pattern->count.x, pattern->count.y));
    return (int)clamp(fitting, 1, larger((float)pattern->octaves, 1));
}

static GLuint use_program(const Pattern *pattern, Frame *frame) {
    static const char *const types[] = {[TEXTURE_CHECKER] = "CHECKER",
                                        [TEXTURE_NOISE] = "NOISE",
                                        [TEXTURE_BRICKS] = "BRICKS",
                                        [TEXTURE_WOOD] = "WOOD"};
    Text defines = {0};
    text_append(&defines, "#define %s\n#define COLOR_COUNT %d\n#define OCTAVES %d\n",
                types[pattern->type], pattern->color_count, visible_octaves(pattern));
    define_if(&defines, pattern->style == NOISE_TURBULENT, "TURBULENT");
    define_if(&defines, pattern->style == NOISE_RIDGED, "RIDGED");
    define_if(&defines, pattern->per_channel, "PER_CHANNEL");
    define_if(&defines, pattern->bottom_row_first, "BOTTOM_ROW_FIRST");
    if (pattern->as_normals)
        define_floats(&defines, "RELIEF", &(float){RELIEF_HEIGHT}, 1);
    GLuint program = screen_pass_program(frame, "patterns/pattern.frag", defines.items);
    ARRAY_FREE(defines);
    return program;
}

static void set_uniforms(GLuint program, const Pattern *pattern, double time) {
    vec4s colors[MOST_PATTERN_COLORS];
    for (int i = 0; i < pattern->color_count; i++)
        colors[i] = glms_vec4(pattern->colors[i], 1);
    uniform_vec4_array(program, "colors", colors, (size_t)pattern->color_count);
    uniform_vec3(program, "mortar", pattern->mortar);
    uniform_vec2(program, "count", pattern->count);
    uniform_float(program, "resolution", (float)pattern->resolution);
    uniform_float(program, "seed", pattern->seed);
    uniform_float(program, "gain", pattern->gain);
    uniform_float(program, "gap", pattern->gap);
    uniform_float(program, "depth", (float)fmod(time * pattern->speed, NOISE_DEPTH));
}

const char *pattern_name(const Pattern *pattern) {
    static const char *const names[][2] = {
        [TEXTURE_CHECKER] = {"generated checker", "generated checker normals"},
        [TEXTURE_NOISE] = {"generated noise", "generated noise normals"},
        [TEXTURE_BRICKS] = {"generated bricks", "generated bricks normals"},
        [TEXTURE_WOOD] = {"generated wood", "generated wood normals"}};
    return names[pattern->type][pattern->as_normals != 0];
}

void pattern_draw(const Pattern *pattern, Frame *frame, GLuint texture) {
    gpu_push_group(pattern_name(pattern));
    Interrupted pass = interrupt_pass();
    GLuint framebuffer = gpu_new_framebuffer(pattern_name(pattern));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, pattern->resolution, pattern->resolution);
    set_uniforms(use_program(pattern, frame), pattern, frame->pose.time);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    glDeleteFramebuffers(1, &framebuffer);
    resume_pass(&pass);
    gpu_pop_group();
}
