#include "support/picture.h"

#include "base/arena.h"
#include "base/color.h"
#include "base/text.h"

// One context serves a whole test program, so that each shader is compiled once.
static DioramaContext *context;
static Arena pictures;

static void release_context(void) {
    diorama_context_destroy(context);
    arena_free(&pictures);
}

static void assert_quiet(const DioramaReport *report) {
    for (size_t i = 0; i < diorama_report_count(report); i++)
        print_error("%s", diorama_report_problem(report, i).text);
    assert_int_equal(diorama_report_count(report), 0);
}

static OpenScene open_source(DioramaSource source, const char *setting) {
    DioramaReport *report = diorama_report_create();
    if (!context) {
        context = diorama_context_create(NULL, report);
        atexit(release_context);
    }
    source.settings = &setting;
    source.setting_count = setting ? 1 : 0;
    DioramaScene *scene = diorama_scene_load(&source, report);
    assert_quiet(report);

    DioramaRenderer *renderer = diorama_renderer_create(context, scene, report);
    assert_quiet(report);
    return (OpenScene){scene, renderer, report};
}

OpenScene open_scene_file(const char *path, const char *setting) {
    return open_source((DioramaSource){.path = path}, setting);
}

void close_scene(OpenScene open) {
    diorama_renderer_destroy(open.renderer);
    diorama_scene_destroy(open.scene);
    diorama_report_destroy(open.report);
}

Picture render_open_scene(Shot shot, OpenScene open) {
    if (shot.camera)
        diorama_use_camera(open.scene, shot.camera, open.report);
    DioramaFrame frame = {.time = shot.time,
                          .width = shot.width ? shot.width : 64,
                          .height = shot.height ? shot.height : 64,
                          .reference = shot.reference,
                          .view = shot.view,
                          .transparent = shot.transparent,
                          .show_grid = shot.show_grid,
                          .show_bounds = shot.show_bounds,
                          .freeze_culling = shot.freeze_culling};
    diorama_draw(open.renderer, &frame, open.report);
    assert_quiet(open.report);
    Picture picture = {frame.width, frame.height,
                       ARENA_NEW(&pictures, uint8_t, 4 * (size_t)frame.width * frame.height),
                       diorama_counters(open.renderer), .values = NULL};
    const float *values = diorama_values(open.renderer);
    if (values)
        picture.values = arena_copy(&pictures, values, sizeof *values * frame.width * frame.height);
    diorama_read_pixels(open.renderer, picture.pixels);
    return picture;
}

static Picture render_source(Shot shot, DioramaSource source) {
    source.is_for_editing = shot.is_for_editing;
    OpenScene open = open_source(source, shot.setting);
    Picture picture = render_open_scene(shot, open);
    close_scene(open);
    return picture;
}

Picture render_scene(Shot shot, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(&text, format, arguments);
    va_end(arguments);
    FOR_EACH (letter, text)
        *letter = *letter == '\'' ? '"' : *letter;
    Picture picture = render_source(
        shot, (DioramaSource){.path = scratch_path("scene.json"), .text = text.items});
    ARRAY_FREE(text);
    return picture;
}

Picture render_file(Shot shot, const char *path) {
    return render_source(shot, (DioramaSource){.path = path});
}

vec3s picture_at(const Picture *picture, int x, int y) {
    assert_in_range(x, 0, picture->width - 1);
    assert_in_range(y, 0, picture->height - 1);
    const uint8_t *pixel = picture->pixels + 4 * ((size_t)y * picture->width + x);
    return VEC3(pixel[0], pixel[1], pixel[2]);
}

float alpha_at(const Picture *picture, int x, int y) {
    return picture->pixels[4 * ((size_t)y * picture->width + x) + 3];
}

float value_at(const Picture *picture, int x, int y) {
    return picture->values[(size_t)y * picture->width + x];
}

vec3s encoded(vec3s linear) {
    for (int i = 0; i < 3; i++)
        linear.raw[i] = 255 * linear_to_srgb(clamp(linear.raw[i], 0, 1));
    return linear;
}

void check_color(vec3s actual, vec3s expected, float tolerance, const char *file, int line) {
    if (glms_vec3_max(glms_vec3_abs(glms_vec3_sub(actual, expected))) <= tolerance)
        return;
    print_error("(%g, %g, %g) is not within %g of (%g, %g, %g)\n", actual.r, actual.g, actual.b,
                tolerance, expected.r, expected.g, expected.b);
    _fail(file, line);
}

size_t count_differing_pixels(const Picture *a, const Picture *b, int tolerance) {
    assert_true(a->width == b->width && a->height == b->height);
    size_t count = 0;
    for (size_t pixel = 0; pixel < (size_t)a->width * a->height; pixel++) {
        bool differs = false;
        for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++)
            differs |= abs(a->pixels[i] - b->pixels[i]) > tolerance;
        count += differs;
    }
    return count;
}

double picture_psnr(const Picture *a, const Picture *b, int shrink) {
    assert_true(a->width == b->width && a->height == b->height);
    int columns = a->width / shrink, rows = a->height / shrink;
    double squares = 0;
    for (int block = 0; block < 3 * columns * rows; block++) {
        int channel = block % 3, x = block / 3 % columns * shrink, y = block / 3 / columns * shrink;
        double difference = 0;
        for (int i = 0; i < shrink * shrink; i++) {
            size_t at = 4 * ((size_t)(y + i / shrink) * a->width + x + i % shrink) + channel;
            difference += a->pixels[at] - b->pixels[at];
        }
        squares += pow(difference / (shrink * shrink), 2);
    }
    return 10 * log10(255.0 * 255.0 / fmax(squares / (3.0 * columns * rows), 1e-5));
}

void assert_same_picture(const Picture *fast, const Picture *reference) {
    double full = picture_psnr(fast, reference, 1), quarter = picture_psnr(fast, reference, 4);
    if (full < 32 || quarter < 42)
        fail_msg("%.1f dB, and %.1f dB at a quarter of the size", full, quarter);
}
