// What Mesa forgives and other drivers may not. The engine's OpenGL calls go through glad's
// pointers, so this puts checks in the place of some.
#include "api/handles.h"
#undef WORDS // that of the field tables; support/program.h has its own

#include "support/picture.h"
#include "support/program.h"
#include "support/scene_text.h"

#include "gpu/embedded_shaders.h"

#include <glad/gl.h>
#include <string.h>

// Most passes, and most of the features of a surface.
#define BUSY_SCENE                                                                                 \
    "{'sky': {'type': 'atmosphere', 'clouds': 0.5}, 'fog': {'density': 0.02}, "                    \
    "'cameras': [{'position': [0, 2, 7], 'target': [0, 0.5, 0]}], "                                \
    "'lights': [{'type': 'directional', 'shadows': true}, "                                        \
    "{'type': 'spot', 'position': [0, 4, 0], 'range': 9, 'shadows': true}], "                      \
    "'effects': [{'type': 'bloom'}, {'type': 'sepia'}], 'objects': ["                              \
    "{'type': 'box', 'position': [0, 1, 0], 'material': {'shading': 'pbr', 'roughness': 1, "       \
    "'cutoff': 0.5, 'texture': {'type': 'checker'}}}, "                                            \
    "{'type': 'terrain', 'heightmap': {'type': 'perlin', 'resolution': 17}, 'size': [9, 1, 9], "   \
    "'position': [0, -0.5, 0]}, {'type': 'water', 'size': [30, 30]}, "                             \
    "{'type': 'lines', 'points': [[-2, 1, 0], [-1, 2, 0]]}, "                                      \
    "{'type': 'particles', 'preset': 'smoke', 'position': [2, 0, 0]}]}"

#define PLAIN_SCENE                                                                                \
    "{'background': '#456', 'objects': [{'type': 'torus', 'rotation': [60, 0, 0], 'material': "    \
    "{'color': 'tomato', 'specular': 'white'}}]}"

static PFNGLLINKPROGRAMPROC real_link;
static PFNGLDRAWARRAYSPROC real_draw;
static PFNGLDRAWELEMENTSINSTANCEDBASEVERTEXPROC real_draw_instances;
static PFNGLTEXIMAGE2DPROC real_image;
static size_t programs_checked, draws_checked;

static void GLAD_API_PTR link_after_validating(GLuint program) {
    GLuint shaders[2];
    const char *paths[2];
    glGetAttachedShaders(program, 2, NULL, shaders);
    for (int i = 0; i < 2; i++) {
        GLint stage, length;
        glGetShaderiv(shaders[i], GL_SHADER_TYPE, &stage);
        glGetShaderiv(shaders[i], GL_SHADER_SOURCE_LENGTH, &length);
        char *source = malloc((size_t)length);
        glGetShaderSource(shaders[i], length, NULL, source);
        paths[i] = scratch_text(stage == GL_VERTEX_SHADER ? "a.vert" : "a.frag", source);
        free(source);
    }
    assert_string_equal(
        assert_quiet_success(run("glslangValidator", "-l", "--quiet", paths[0], paths[1])), "");
    programs_checked++;
    real_link(program);
}

// Every std140 block that a program declares counts as active, whether or not it is read.
static void check_blocks(void) {
    GLint program, count;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetProgramiv((GLuint)program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint block = 0; block < (GLuint)count; block++) {
        GLint slot, needed, buffer, size;
        glGetActiveUniformBlockiv((GLuint)program, block, GL_UNIFORM_BLOCK_BINDING, &slot);
        glGetActiveUniformBlockiv((GLuint)program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &needed);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, (GLuint)slot, &buffer);
        assert_int_not_equal(buffer, 0);
        glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
        glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
        assert_in_range(size, needed, 16384);
    }
    draws_checked++;
}

static void GLAD_API_PTR draw_checked(GLenum mode, GLint first, GLsizei count) {
    check_blocks();
    real_draw(mode, first, count);
}

static void GLAD_API_PTR draw_instances_checked(GLenum mode, GLsizei count, GLenum type,
                                                const void *indices, GLsizei instances,
                                                GLint base) {
    check_blocks();
    real_draw_instances(mode, count, type, indices, instances, base);
}

// Mesa's new textures hold zeroes, which nothing promises.
static void GLAD_API_PTR image_full_of_nans(GLenum target, GLint level, GLint stored, GLsizei width,
                                            GLsizei height, GLint border, GLenum channels,
                                            GLenum type, const void *texels) {
    size_t size = sizeof(float[4]) * (size_t)width * (size_t)height;
    void *nans = texels || channels != GL_RGBA ? NULL : memset(malloc(size), 0xff, size);
    real_image(target, level, stored, width, height, border, channels, type, nans ? nans : texels);
    free(nans);
}

static void swap_checks(bool on) {
    if (on) {
        real_link = glLinkProgram;
        real_draw = glDrawArrays;
        real_draw_instances = glDrawElementsInstancedBaseVertex;
    }
    glLinkProgram = on ? link_after_validating : real_link;
    glDrawArrays = on ? draw_checked : real_draw;
    glDrawElementsInstancedBaseVertex = on ? draw_instances_checked : real_draw_instances;
}

static int remove_checks(void **state) {
    (void)state;
    swap_checks(false);
    return 0;
}

TEST(shaders_are_plain_ascii) {
    for (const EmbeddedShader *file = EMBEDDED_SHADERS; file->name; file++)
        for (const char *letter = file->text; *letter; letter++)
            if (*letter & 0x80)
                fail_msg("%s has a character that GLSL 3.30 does not allow", file->name);
}

TEST(programs_satisfy_the_reference_compiler_and_their_blocks_have_buffers) {
    render_scene((Shot){0}, "{}"); // which makes the context
    swap_checks(true);
    render_scene((Shot){0}, PLAIN_SCENE);
    render_scene((Shot){.time = 1}, BUSY_SCENE);
    assert_true(programs_checked > 15 && draws_checked > 30);
}

TEST(nothing_depends_on_what_a_new_texture_holds) {
    Shot shot = {.time = 1, 96, 54};
    real_image = glTexImage2D;
    glTexImage2D = image_full_of_nans;
    Picture dirty = render_scene(shot, BUSY_SCENE);
    glTexImage2D = real_image;
    Picture clean = render_scene(shot, BUSY_SCENE);
    assert_int_equal(count_differing_pixels(&dirty, &clean, 0), 0);
}

// A software renderer gets some short cuts, which a GPU does not.
TEST(the_way_for_a_gpu_gives_the_same_picture) {
    const char *path =
        scratch_scene("plain.json", "{`sky`: {`type`: `gradient`}, `objects`: [{`type`: `torus`, "
                                    "`material`: {`texture`: {`type`: `noise`}}}]}");
    Shot shot = {.width = 160, .height = 90};
    OpenScene open = open_scene_file(path, NULL);
    Gpu *gpu = open.renderer->gpu;
    Picture usual = render_open_scene(shot, open);
    gpu->is_software = !gpu->is_software;
    Picture other = render_open_scene(shot, open);
    gpu->is_software = !gpu->is_software;
    close_scene(open);
    assert_same_picture(&usual, &other);
}

TEST(anisotropy_leaves_text_as_sharp) {
    Picture pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = render_scene(
            (Shot){0},
            "{'quality': {'anisotropy': %d}, 'objects': [{'type': 'text', 'text': 'Sharp words'}]}",
            i ? 8 : 1);
    assert_int_equal(count_differing_pixels(&pictures[0], &pictures[1], 0), 0);
}

TEST(a_sampler_that_no_scene_can_set_does_not_clash_with_the_sky) {
    scratch_text("cube.glsl", "uniform samplerCube cube;\nvoid surface(inout Surface s) {\n"
                              "    s.color = texture(cube, s.normal);\n}\n");
    Picture picture = render_scene(
        (Shot){0}, "{'sky': {'type': 'atmosphere'}, 'objects': [{'type': 'sphere', 'material': "
                   "{'shader': 'cube.glsl', 'reflect': 0.5}}]}");
    assert_int_equal(picture.counters.objects_drawn, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shaders_are_plain_ascii),
        cmocka_unit_test_teardown(
            programs_satisfy_the_reference_compiler_and_their_blocks_have_buffers, remove_checks),
        cmocka_unit_test(nothing_depends_on_what_a_new_texture_holds),
        cmocka_unit_test(the_way_for_a_gpu_gives_the_same_picture),
        cmocka_unit_test(anisotropy_leaves_text_as_sharp),
        cmocka_unit_test(a_sampler_that_no_scene_can_set_does_not_clash_with_the_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
