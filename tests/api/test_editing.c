// What reloading keeps on the GPU, what it lets go, and when a scene needs no further frames.
#include "support/picture.h"

#include "api/handles.h"

#include <stdio.h>
#include <string.h>

// A printf format in which ' stands for ".
__attribute__((format(printf, 2, 3))) static const char *save(const char *name, const char *format,
                                                              ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return scratch_text(name, text);
}

typedef struct {
    int textures, buffers, vertex_arrays, framebuffers, programs;
} ObjectCounts;

// Asks the driver, not the store. Names are handed out upwards from 1.
static ObjectCounts count_objects(Gpu *gpu) {
    GPU_IN_USE(gpu);
    ObjectCounts counts = {0};
    for (GLuint name = 1; name < 40000; name++) {
        counts.textures += glIsTexture(name);
        counts.buffers += glIsBuffer(name);
        counts.vertex_arrays += glIsVertexArray(name);
        counts.framebuffers += glIsFramebuffer(name);
        counts.programs += glIsProgram(name);
    }
    return counts;
}

static void paint(int red) {
    scratch_png("paint.png", 1, 1, 3, (uint8_t[]){(uint8_t)red, 0, 0});
}

static void save_shader(int blue) {
    save("tint.glsl", "void surface(inout Surface s) { s.color.b = float(%d) / 1000.0; }", blue);
}

static const char *save_unlit_scene(int number) {
    return save("scene.json",
                "{'ambient': [0.%d, 0, 0], 'fog': {'color': [0, 0.%d, 0], 'density': 1e-9},"
                " 'quality': {'antialias': 'none'}, 'cameras': [{'position': [0, 1, 0]}],"
                " 'objects': [{'type': 'disk', 'radius': 2, 'segments': %d, 'material':"
                "  {'shading': 'unlit', 'texture': 'paint.png', 'shader': 'tint.glsl'}}]}",
                number, number, 8 + number % 40);
}

// As the window does it.
static OpenScene load_beside(OpenScene old) {
    OpenScene open = {.report = diorama_report_create()};
    open.scene = diorama_scene_load_again(old.scene, open.report);
    assert_non_null(open.scene);
    diorama_scene_take_over(open.scene, old.scene);
    open.renderer = diorama_renderer_create(&(DioramaContext){.gpu = old.renderer->gpu}, open.scene,
                                            open.report);
    return open;
}

TEST(a_thousand_reloads_show_each_change_and_leave_nothing_behind) {
    paint(0);
    save_shader(0);
    OpenScene open = open_scene_file(save_unlit_scene(0), NULL);
    Gpu *gpu = open.renderer->gpu;
    ObjectCounts early = {0};
    for (int i = 1; i <= 1000; i++) {
        save_unlit_scene(i);
        remove(scratch_path("paint.png")); // so that two saves within a tick of the clock differ
        paint(i % 256);
        if (i % 100 == 0)
            save_shader(i);
        OpenScene old = open;
        if (i % 2)
            open = load_beside(old);
        else
            assert_true(diorama_scene_reload(open.scene, NULL, open.report));
        Picture picture = render_open_scene((Shot){.width = 4, .height = 4}, open);
        if (i % 2)
            close_scene(old);
        int blue = i - i % 100;
        assert_color(picture_at(&picture, 2, 2),
                     VEC3(i % 256, 0, encoded(VEC3(0, 0, (float)blue / 1000)).b), 1);
        if (i == 200)
            early = count_objects(gpu);
    }
    ObjectCounts late = count_objects(gpu);
    assert_true(early.textures > 0 && early.programs > 0);
    assert_memory_equal(&late, &early, sizeof late);
    close_scene(open);
    late = count_objects(gpu);
    assert_int_equal(late.textures + late.framebuffers, 0);
    assert_int_equal(late.buffers, 1); // the context's blank block
}

static int uploads, links;
static PFNGLTEXIMAGE2DPROC real_upload;
static PFNGLLINKPROGRAMPROC real_link;

// Targets are made without pixels.
static void count_upload(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height,
                         GLint border, GLenum channels, GLenum type, const void *pixels) {
    uploads += pixels != NULL;
    real_upload(target, level, stored, width, height, border, channels, type, pixels);
}

static void count_link(GLuint program) {
    links++;
    real_link(program);
}

static const char *save_lit_scene(const char *color) {
    return save("scene.json",
                "{'ambient': '%s', 'fog': {'color': '%s'}, 'sky': {'type': 'atmosphere', "
                "'clouds': 0.3},"
                " 'lights': [{'type': 'directional', 'color': '%s'}], 'objects': ["
                "  {'type': 'terrain', 'heightmap': {'type': 'perlin', 'resolution': 33},"
                "   'material': {'texture': 'paint.png', 'specular': '%s'}}]}",
                color, color, color, color);
}

TEST(a_colour_edit_uploads_and_compiles_nothing_and_gives_a_fresh_picture) {
    paint(200);
    OpenScene first = open_scene_file(save_lit_scene("red"), NULL), second = load_beside(first);
    render_open_scene((Shot){0}, second);
    close_scene(first);
    real_upload = glad_glTexImage2D, glad_glTexImage2D = count_upload;
    real_link = glad_glLinkProgram, glad_glLinkProgram = count_link;
    const char *path = save_lit_scene("#8090a0");
    OpenScene third = load_beside(second);
    Picture edited = render_open_scene((Shot){0}, third);
    close_scene(second);
    assert_true(diorama_set(third.scene, "lights.0.color", "lime", third.report));
    render_open_scene((Shot){0}, third);
    assert_int_equal(uploads + links, 0);
    close_scene(third);

    Picture fresh = render_file((Shot){0}, path);
    assert_true(uploads > 0 && links > 0);
    assert_int_equal(count_differing_pixels(&edited, &fresh, 1), 0);
    glad_glTexImage2D = real_upload;
    glad_glLinkProgram = real_link;
}

static bool is_still(const char *keys) {
    DioramaReport *report = diorama_report_create();
    DioramaSource source = {.path = save("still.json", "{%s}", keys)};
    DioramaScene *scene = diorama_scene_load(&source, report);
    assert_nothing_reported(report->diagnostics);
    bool still = diorama_scene_info(scene).is_still;
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
    return still;
}

TEST(whatever_goes_by_the_clock_keeps_a_scene_from_being_still) {
    paint(0);
    save_shader(0);
    scratch_text("beat.glsl", "void surface(inout Surface s) { s.color.b = sin(time); }");
    assert_true(
        is_still("'sky': {'type': 'atmosphere'}, 'effects': ['bloom'], 'objects': [{'type': 'box',"
                 " 'look_at': '$camera', 'material': {'shader': 'tint.glsl', 'texture': {'type': "
                 "'noise'}}}]"));
    static const char *const changing[] = {
        "'fog': {'density': {'keys': [[0, 0], [1, 1]]}}",
        "'sky': {'type': 'gradient', 'clouds': 0.5}",
        "'effects': ['night_vision']",
        "'effects': [{'type': 'sepia', 'during': [1, 2]}]",
        "'lights': [{'type': 'point', 'during': [1, 2]}]",
        "'cameras': [{'type': 'arcball', 'spin': 5}]",
        "'cameras': [{'position': [0, 0, 1]}, {'position': [0, 0, 2], 'during': [1, 2]}]",
        "'objects': [{'type': 'box', 'spin': [0, 5, 0]}]",
        "'objects': [{'type': 'box', 'during': [1, 2]}]",
        "'objects': [{'type': 'water'}]",
        "'objects': [{'type': 'fireworks'}]",
        "'objects': [{'type': 'particles'}]",
        "'objects': [{'type': 'box', 'material': {'shader': 'beat.glsl'}}]",
        "'objects': [{'type': 'box', 'material': {'texture': {'type': 'noise', 'speed': 1}}}]",
        "'materials': {'a': {'texture': {'frames': ['paint.png'], 'fps': 2}}}",
    };
    for (size_t i = 0; i < COUNT_OF(changing); i++)
        if (is_still(changing[i]))
            fail_msg("%s is taken to be still", changing[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_reloads_show_each_change_and_leave_nothing_behind),
        cmocka_unit_test(a_colour_edit_uploads_and_compiles_nothing_and_gives_a_fresh_picture),
        cmocka_unit_test(whatever_goes_by_the_clock_keeps_a_scene_from_being_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
