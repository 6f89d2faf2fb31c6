// The library inside a program that has its own OpenGL state, contexts, locale and signals.
#include "gpu/headless.h"
#include "support/desktop.h"
#include "support/picture.h"
#include "support/scene_text.h"

#include <locale.h>
#include <signal.h>
#include <stb_image.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { SIDE = 64 };

// It has something for most passes, and reads a model and a picture.
static const char *busy_scene(void) {
    scratch_text("tile.obj", "v -0.5 0.25 1.5\nv 0.5 0.25 1.5\nv 0 1.25 1.5\nf 1 2 3\n");
    scratch_png("dots.png", 3, 2, 3, (uint8_t[18]){255, 0, 0, 0, 255, 0, 0, 0, 255, 99, 99});
    return scratch_scene(
        "busy.json",
        "{`title`: `Diorama`, `size`: [64, 64], `sky`: {`type`: `gradient`}, `effects`: [`bloom`],"
        "`cameras`: [{`position`: [0.5, 2.5, 4.5]}, {`position`: [0, 9, 1]}],"
        "`lights`: [{`type`: `directional`, `direction`: [-1, -2, 0.5], `shadows`: true}],"
        "`objects`: [{`type`: `model`, `file`: `tile.obj`},"
        "{`type`: `terrain`, `size`: [9, 1, 9], `position`: [0, -1, 0],"
        " `heightmap`: {`type`: `perlin`, `resolution`: 33}},"
        "{`type`: `water`, `position`: [0, -0.5, 0]},"
        "{`type`: `box`, `material`: {`texture`: `dots.png`, `opacity`: 0.75}}]}");
}

static void assert_same(Picture a, Picture b) {
    assert_int_equal(count_differing_pixels(&a, &b, 0), 0);
}

static OpenScene open_in(DioramaContext *context, const char *path) {
    OpenScene open = {.report = diorama_report_create()};
    open.scene = diorama_scene_load(&(DioramaSource){.path = path}, open.report);
    open.renderer = diorama_renderer_create(context, open.scene, open.report);
    return open;
}

static GLint integer(GLenum name) {
    GLint values[4];
    glGetIntegerv(name, values);
    return values[0];
}

static const GLenum AWKWARD_SWITCHES[] = {GL_SCISSOR_TEST,     GL_BLEND,
                                          GL_STENCIL_TEST,     GL_CULL_FACE,
                                          GL_DEPTH_TEST,       GL_RASTERIZER_DISCARD,
                                          GL_COLOR_LOGIC_OP,   GL_PRIMITIVE_RESTART,
                                          GL_FRAMEBUFFER_SRGB, GL_SAMPLE_ALPHA_TO_COVERAGE};

static void leave_awkward_state(void) {
    for (size_t i = 0; i < COUNT_OF(AWKWARD_SWITCHES); i++)
        glEnable(AWKWARD_SWITCHES[i]);
    glScissor(1, 1, 2, 2);
    glViewport(3, 3, 5, 5);
    glColorMask(0, 1, 0, 0);
    glDepthMask(0);
    glDepthRange(0.5, 0.25);
    glStencilFunc(GL_NEVER, 1, 1);
    glBlendEquation(GL_FUNC_SUBTRACT);
    glLogicOp(GL_INVERT);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 7);
    GLuint sampler, buffer, texture;
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < 32; unit++)
        glBindSampler(unit, sampler);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, texture);
    glEnable(0); // and an error that it has not looked at
}

static GLuint create_framebuffer(void) {
    GLuint framebuffer, color;
    glGenRenderbuffers(1, &color);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    return framebuffer;
}

TEST(a_hosts_state_neither_spoils_the_picture_nor_is_changed) {
    Picture expected = render_file((Shot){0}, busy_scene());
    Diagnostics *diagnostics = diagnostics_create();
    Headless *hosts = headless_create(false, diagnostics);
    headless_take(hosts);
    GLuint framebuffer = create_framebuffer();
    leave_awkward_state();
    const GLenum watched[] = {GL_VIEWPORT,
                              GL_SCISSOR_BOX,
                              GL_COLOR_WRITEMASK,
                              GL_DEPTH_WRITEMASK,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_CLEAR_VALUE,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_SRC_RGB,
                              GL_FRONT_FACE,
                              GL_PACK_SKIP_PIXELS,
                              GL_SAMPLER_BINDING,
                              GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_PIXEL_PACK_BUFFER_BINDING,
                              GL_STENCIL_FUNC};
    GLint before[COUNT_OF(watched)];
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        before[i] = integer(watched[i]);

    DioramaReport *report = diorama_report_create();
    DioramaContext *context = diorama_context_create(headless_find_function, report);
    OpenScene open = open_in(context, busy_scene());
    assert_same(render_open_scene((Shot){0}, open), expected);
    render_file((Shot){0}, busy_scene()); // in a context of the library's own
    assert_same(render_open_scene((Shot){0}, open), expected);
    diorama_present(open.renderer, framebuffer);
    close_scene(open);
    diorama_context_destroy(context);

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        assert_int_equal(integer(watched[i]), before[i]);
    for (size_t i = 0; i < COUNT_OF(AWKWARD_SWITCHES); i++)
        assert_true(glIsEnabled(AWKWARD_SWITCHES[i]));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
    uint8_t top_row[4 * SIDE];
    glReadPixels(0, SIDE - 1, SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE, top_row);
    assert_memory_equal(top_row, expected.pixels, sizeof top_row);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    headless_release(hosts);
    headless_destroy(hosts);
    diorama_report_destroy(report);
    diagnostics_destroy(diagnostics);
}

TEST(scenes_contexts_and_renderers_live_side_by_side) {
    const char *paths[] = {
        scratch_scene("a.json", "{`objects`: [{`type`: `torus`}]}"),
        scratch_scene("b.json", "{`background`: `red`, `objects`: [{`type`: `box`}]}")};
    DioramaReport *report = diorama_report_create();
    DioramaContext *contexts[] = {diorama_context_create(NULL, report),
                                  diorama_context_create(NULL, report)};
    OpenScene opens[] = {open_in(contexts[0], paths[0]), open_in(contexts[0], paths[1]),
                         open_in(contexts[1], paths[0])};
    OpenScene twin = opens[1];
    twin.renderer = diorama_renderer_create(contexts[1], twin.scene, report);
    for (int i = 0; i < 6; i++)
        assert_same(render_open_scene((Shot){0}, opens[i % 3]),
                    render_file((Shot){0}, paths[i % 3 % 2]));
    assert_same(render_open_scene((Shot){0}, twin), render_file((Shot){0}, paths[1]));

    DioramaBinding binding = diorama_bind(opens[0].scene, "objects.0.position", report);
    assert_false(diorama_set_numbers(opens[2].scene, binding, (double[3]){0}, report));
    assert_null(diorama_bind(opens[0].scene, "objects.1.position", report).scene);
    assert_false(diorama_remove_spawned(opens[0].scene, 7, 0, report));
    assert_int_equal(diorama_report_count(report), 3);

    diorama_renderer_destroy(twin.renderer);
    close_scene(opens[0]);
    close_scene(opens[1]);
    diorama_context_destroy(contexts[0]);
    assert_same(render_open_scene((Shot){0}, opens[2]), render_file((Shot){0}, paths[0]));
    close_scene(opens[2]);
    diorama_context_destroy(contexts[1]);
    diorama_report_destroy(report);
}

TEST(a_german_locale_changes_nothing) {
    const char *path = busy_scene(), *setting = "fog={\"density\": 0.125}";
    Picture expected = render_file((Shot){.setting = setting}, path);
    char *schema = diorama_schema();
    assert_int_equal(
        run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch_path("de_DE")).status, 0);
    setenv("LOCPATH", scratch_path("."), 1);
    assert_non_null(setlocale(LC_ALL, "de_DE"));

    assert_same(render_file((Shot){.setting = setting}, path), expected);
    char *german_schema = diorama_schema();
    assert_string_equal(german_schema, schema);
    assert_string_equal(formatted("%s", localeconv()->decimal_point), ",");
    setlocale(LC_ALL, "C");
    Outcome stats =
        run("env", "LC_ALL=de_DE", DIORAMA_PROGRAM, "render", scratch_text("empty.json", "{}"),
            "-o", "a.png", "--size", "9x9", "--stats", "-");
    assert_int_equal(json_number(json_parse(assert_quiet_success(stats)), "lights"), 1);
    unsetenv("LOCPATH");
    free(german_schema);
    free(schema);
}

TEST(a_host_that_has_stb_flip_its_images_does_not_flip_ours) {
    const char *path =
        scratch_scene("bricks.json", "{`objects`: [{`type`: `box`, `material`: {"
                                     "`texture`: `" SOURCE_FOLDER "/assets/bricks.jpg`}}]}");
    Picture expected = render_file((Shot){0}, path);
    stbi_set_flip_vertically_on_load(true);
    Picture flipped = render_file((Shot){0}, path);
    stbi_set_flip_vertically_on_load(false);
    assert_same(flipped, expected);
}

static void reap_children(int number) {
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
}

TEST(a_model_loads_whatever_the_host_does_with_signals) {
    DioramaSource source = {.path =
                                scratch_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")};
    DioramaReport *report = diorama_report_create();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = reap_children}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
    for (int ignores = 0; ignores < 2; ignores++) {
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = ignores ? SIG_IGN : reap_children},
                  NULL);
        DioramaScene *scene = diorama_scene_load(&source, report);
        assert_non_null(scene);
        diorama_scene_destroy(scene);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    signal(SIGCHLD, SIG_DFL);
    diorama_report_destroy(report);
}

typedef struct {
    int frames;
    bool kept_context;
} Progress;

static bool press_a_key_then_stop(void *user, DioramaScene *scene, const DioramaFrame *frame,
                                  double seconds) {
    Progress *progress = user;
    if (progress->frames++ == 1) {
        render_scene((Shot){0}, "{}"); // EGL, while the window's context is GLX's
        progress->kept_context = glGetString(GL_VERSION);
        xdotool("search --onlyvisible --name Diorama windowfocus key 2");
    }
    return diorama_camera(scene, frame).number != 2 && seconds >= 0 && frame->time < 30;
}

TEST(the_ready_made_window_updates_and_takes_keys) {
    OpenScene open = open_scene_file(
        scratch_scene("two.json", "{`title`: `Diorama`, `size`: [64, 64], `cameras`: [{`position`: "
                                  "[0, 0, 1]}, {`position`: [0, 0, 2]}]}"),
        NULL);
    Progress progress = {0};
    setenv("LC_CTYPE", "C.UTF-8", 1);
    assert_true(diorama_run(open.scene, press_a_key_then_stop, &progress, open.report));
    assert_true(progress.kept_context);
    assert_int_equal(diorama_camera(open.scene, &(DioramaFrame){0}).number, 2);
    assert_string_equal(setlocale(LC_ALL, NULL), "C");
    close_scene(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_state_neither_spoils_the_picture_nor_is_changed),
        cmocka_unit_test(scenes_contexts_and_renderers_live_side_by_side),
        cmocka_unit_test(a_german_locale_changes_nothing),
        cmocka_unit_test(a_host_that_has_stb_flip_its_images_does_not_flip_ours),
        cmocka_unit_test(a_model_loads_whatever_the_host_does_with_signals),
        cmocka_unit_test_setup_teardown(the_ready_made_window_updates_and_takes_keys, desktop_start,
                                        desktop_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
