#include "fuzz/fuzz.h"

#include "api/handles.h"
#include "asset/heightmap.h"
#include "asset/plain_png.h"
#include "format/patch.h"
#include "gpu/shader_source.h"
#include "scene/tables.h"
#include "support/check.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "wrong result: %s\n", #condition), abort()))

// The linker puts this in place of memory_available(), so that whatever would be slow is refused.
size_t __wrap_memory_available(void);  // NOLINT(bugprone-reserved-identifier)
size_t __wrap_memory_available(void) { // NOLINT(bugprone-reserved-identifier)
    return 512 << 10;
}

// What one run has.
typedef struct {
    Bytes rest;
    DioramaReport *report;
    Arena arena;
} Trial;

typedef ARRAY(const char *) Settings;

static const char *root(void) {
    static const char *folder;
    return folder ? folder : (folder = scratch_path(""));
}

static Trial trial_begin(Bytes input) {
    return (Trial){.rest = input, .report = diorama_report_create()};
}

// A refusal always says why.
static bool trial_end(Trial *trial, bool accepted) {
    REQUIRE(accepted || diagnostics_error_count(trial->report->diagnostics) > 0);
    for (size_t i = 0; i < diorama_report_count(trial->report); i++) {
        DioramaProblem problem = diorama_report_problem(trial->report, i);
        REQUIRE(strlen(problem.text) > strlen(problem.message));
    }
    diorama_report_destroy(trial->report);
    arena_free(&trial->arena);
    return accepted;
}

static Bytes take_part(Trial *trial) {
    const uint8_t *end = memchr(trial->rest.data, NEXT_PART[0], trial->rest.size);
    Bytes part = {trial->rest.data, end ? (size_t)(end - trial->rest.data) : trial->rest.size};
    size_t used = part.size + (end != NULL);
    trial->rest = (Bytes){part.data + used, trial->rest.size - used};
    return part;
}

static char *take_text(Trial *trial) {
    Bytes part = take_part(trial);
    return memcpy(ARENA_NEW(&trial->arena, char, part.size + 1), part.data, part.size);
}

static Settings take_lines(Trial *trial) {
    Settings lines = {0};
    char *rest;
    for (char *line = strtok_r(take_text(trial), "\n", &rest); line && lines.count < 8;
         line = strtok_r(NULL, "\n", &rest))
        ARRAY_PUSH(lines, line);
    return lines;
}

static const char *write_file(Trial *trial, const char *name, Bytes bytes) {
    const char *path = arena_format(&trial->arena, "%sscenes/%s", root(), name);
    REQUIRE(file_write(path, bytes.data, bytes.size, trial->report->diagnostics));
    return path;
}

static const char *path_of(Trial *trial, const char *setting) {
    return arena_format(&trial->arena, "%.*s", (int)strcspn(setting, "="), setting);
}

static DioramaScene *load_text(Trial *trial, DioramaSource source) {
    source.root = root();
    source.path = arena_format(&trial->arena, "%sscenes/main.json", root());
    return diorama_scene_load(&source, trial->report);
}

static void check_bounds(void *user, const char *path, const double min[3], const double max[3]) {
    (void)user, (void)min, (void)max;
    REQUIRE(strlen(path) > 0);
}

static void play(DioramaScene *scene, DioramaReport *report) {
    diorama_visit_bounds(scene, check_bounds, NULL);
    for (int step = 0; step < 3; step++) {
        DioramaFrame frame = {.time = 0.15 * step, .width = 16, .height = 9};
        diorama_key(scene, "Space", step != 1, frame.time, report);
        diorama_click(scene, &frame, 8, 4, report);
        diorama_move(scene, &(DioramaMotion){.seconds = 0.1f, .turn = {0.1f}, .steer = {1, 1}},
                     &frame);
        DioramaCamera camera = diorama_camera(scene, &frame);
        REQUIRE(!isnan(camera.position[0] + camera.position[1] + camera.position[2]));
        diorama_object_name(scene, diorama_pick(scene, &frame, 8, 5).object);
        diorama_ground(scene, frame.time, 1, 2);
    }
}

// A scene, then a file that it may include.
static bool run_scene(Bytes input) {
    Trial trial = trial_begin(input);
    const char *path = write_file(&trial, "main.json", take_part(&trial));
    write_file(&trial, "other.json", take_part(&trial));
    DioramaScene *scene =
        diorama_scene_load(&(DioramaSource){.path = path, .root = root()}, trial.report);
    if (scene)
        play(scene, trial.report);
    diorama_scene_destroy(scene);
    return trial_end(&trial, scene);
}

static void use_path(DioramaScene *scene, const char *path, DioramaReport *report) {
    DioramaValue value = diorama_get(scene, path, 0.5, report);
    diorama_get_child(scene, path, 0, 0.5);
    diorama_get_child(scene, path, value.count, 0.5);
    DioramaBinding binding = diorama_bind(scene, path, report);
    REQUIRE(binding.scene || !value.can_bind);
    diorama_set_numbers(scene, binding, value.numbers, report);
}

// Lines for --set, or paths alone; then the words for --effect.
static bool run_settings(Bytes input) {
    Trial trial = trial_begin(input);
    write_file(&trial, "other.json",
               (Bytes){(const uint8_t *)INCLUDED_SCENE, strlen(INCLUDED_SCENE)});
    Settings lines = take_lines(&trial), settings = {0};
    FOR_EACH (line, lines)
        if (strchr(*line, '='))
            ARRAY_PUSH(settings, *line);
    const char *effects = take_text(&trial);
    DioramaScene *scene = load_text(&trial, (DioramaSource){.text = EVERYTHING_SCENE,
                                                            .settings = settings.items,
                                                            .setting_count = settings.count,
                                                            .effects = *effects ? effects : NULL});
    if (scene) {
        FOR_EACH (line, lines)
            use_path(scene, path_of(&trial, *line), trial.report);
        play(scene, trial.report);
    }
    diorama_scene_destroy(scene);
    ARRAY_FREE(lines);
    ARRAY_FREE(settings);
    return trial_end(&trial, scene);
}

// A shader, a file that it may include, its `uniforms`, and what a driver says about it.
static bool run_shader(Bytes input) {
    Trial trial = trial_begin(input);
    write_file(&trial, "main.glsl", take_part(&trial));
    write_file(&trial, "noise.glsl", take_part(&trial));
    const char *uniforms = take_text(&trial), *log = take_text(&trial);
    static const char *const uses[] = {"\"materials\": {\"a\": ", "}", "\"effects\": [", "]"};
    Scene *scene = NULL;
    for (size_t i = 0; !scene && i < COUNT_OF(uses); i += 2) {
        const char *text =
            arena_format(&trial.arena, "{%s{%s\"shader\": \"main.glsl\", \"uniforms\": {%s}}%s}",
                         uses[i], i ? "\"type\": \"custom\", " : "", uniforms, uses[i + 1]);
        SceneRequest request = {arena_format(&trial.arena, "%sscenes/main.json", root()), text,
                                strlen(text), .root = root()};
        scene = scene_load(&request, NULL, trial.report->diagnostics);
    }
    const UserShader *shader = scene ? shader_library_get(scene->shaders, 0) : NULL;
    if (shader) {
        ShaderSource source = shader_source_assemble("user/check.frag", "", shader);
        shader_source_report(&source, log, trial.report->diagnostics);
        shader_source_free(&source);
    }
    scene_destroy(scene);
    return trial_end(&trial, scene);
}

static void add_bytes(Text *file, const void *bytes, size_t size) {
    ARRAY_RESERVE(*file, file->count + size);
    memcpy(file->items + file->count, bytes, size);
    file->count += size;
}

// Neither reader looks at a chunk's checksum.
static void add_chunk(Text *file, const char *type, const uint8_t *bytes, size_t size) {
    add_bytes(file, (uint8_t[]){0, 0, (uint8_t)(size >> 8), (uint8_t)size}, 4);
    add_bytes(file, type, 4);
    add_bytes(file, bytes, size);
    add_bytes(file, "\0\0\0", 4);
}

// Blind changes would never get past the compression, so the input is the size, the kind and the
// rows, and a PNG is made of them. The engine's reader must then agree with stb_image.
static bool compare_png_readers(Bytes input) {
    static const uint8_t kinds[][3] = {{8, 0, 1}, {16, 0, 2}, {8, 2, 3}, {8, 6, 4}};
    uint8_t width = 1 + bytes_big_endian(input, 0, 1) % 16;
    uint8_t height = 1 + bytes_big_endian(input, 1, 1) % 16;
    const uint8_t *kind = kinds[bytes_big_endian(input, 2, 1) % COUNT_OF(kinds)];
    uint8_t rows[16 * 65], packed[2 * sizeof rows];
    size_t stride = 1 + (size_t)width * kind[2];
    for (size_t i = 0; i < stride * height; i++)
        rows[i] = bytes_big_endian(input, 3 + i, 1) % (i % stride ? 256 : 5);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(0);
    size_t size = libdeflate_zlib_compress(deflater, rows, stride * height, packed, sizeof packed);
    libdeflate_free_compressor(deflater);
    Text text = {0};
    add_bytes(&text, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&text, "IHDR", (uint8_t[13]){[3] = width, [7] = height, kind[0], kind[1]}, 13);
    add_chunk(&text, "IDAT", packed, size / 2);
    add_chunk(&text, "IDAT", packed + size / 2, size - size / 2);
    add_chunk(&text, "IEND", packed, 0);
    Bytes file = {(uint8_t *)text.items, text.count};
    PixelType type = kind[1] == 0 ? PIXELS_GREY16 : PIXELS_RGBA8;
    int across, down;
    void *ours = plain_png_decode(file, type, width, height);
    void *theirs =
        type == PIXELS_GREY16
            ? (void *)stbi_load_16_from_memory(file.data, (int)file.size, &across, &down, NULL, 1)
            : (void *)stbi_load_from_memory(file.data, (int)file.size, &across, &down, NULL, 4);
    REQUIRE(ours && theirs && memcmp(ours, theirs, pixel_size(type) * width * height) == 0);
    free(ours);
    free(theirs);
    ARRAY_FREE(text);
    return true;
}

// The first byte picks the format and the smoothing; the rest is the file.
static bool run_heightmap(Bytes input) {
    static const char *const names[] = {"map.r16", "N42E001.hgt", "map.png", NULL};
    uint32_t choice = bytes_big_endian(input, 0, 1);
    Bytes file = {input.data + MIN(input.size, 1), input.size - MIN(input.size, 1)};
    if (!names[choice % 4])
        return compare_png_readers(file);
    Trial trial = trial_begin(input);
    HeightSource source = {.file.path = write_file(&trial, names[choice % 4], file),
                           .smooth = (int)(choice / 4 % 2)};
    Loader loader = {assets_create(), .diagnostics = trial.report->diagnostics};
    const Heightmap *map = heightmap_load(&loader, &source, 0);
    for (int corner = -1; map && corner <= 1; corner++)
        REQUIRE(fabsf(heightmap_height(map, 0.5 * corner, 0.5 * corner) - 0.5f) < 0.501f);
    assets_destroy(loader.assets);
    return trial_end(&trial, map);
}

// An image file.
static bool run_exif(Bytes input) {
    Trial trial = trial_begin(input);
    int orientation = image_orientation(input, image_kind(input).format);
    REQUIRE(orientation >= 1 && orientation <= 8);
    Raster raster = raster_decode((FileName){.path = "image"}, input.data, input.size,
                                  PIXELS_RGB9E5, 64, trial.report->diagnostics);
    bool accepted = raster.pixels;
    free(raster.pixels);
    return trial_end(&trial, accepted);
}

static void require_same_value(Scene *set, Scene *saved, const char *path) {
    DioramaValue a = scene_value(set, path), b = scene_value(saved, path);
    REQUIRE(a.kind == b.kind && a.count == b.count);
    for (size_t i = 0; i < COUNT_OF(a.numbers); i++)
        REQUIRE(!(fabs(a.numbers[i] - b.numbers[i]) > 1e-6 * fabs(a.numbers[i])));
}

// Settings, a scene, and a file that it may include. Once saved, the files alone must give what
// they gave with the settings.
static bool run_save(Bytes input) {
    Trial trial = trial_begin(input);
    Diagnostics *diagnostics = trial.report->diagnostics;
    Settings settings = take_lines(&trial);
    SceneRequest request = {write_file(&trial, "main.json", take_part(&trial)),
                            .settings = settings.items, .root = root()};
    const char *other = write_file(&trial, "other.json", take_part(&trial));
    Scene *before = scene_load(&request, NULL, diagnostics);
    request.setting_count = settings.count;
    Scene *set = before ? scene_load(&request, NULL, diagnostics) : NULL;
    Patch patch = {0};
    diagnostics_set_root(diagnostics, root());
    bool patched =
        set && patch_scene(&patch, &scene_table, request.path,
                           file_read((FileName){.path = request.path}, LONGEST_INPUT, diagnostics),
                           settings.items, settings.count, diagnostics);
    bool is_written = patched;
    FOR_EACH (file, patch.files) // the other files are shared by all runs
        is_written = is_written &&
                     (strcmp(file->path, request.path) == 0 || strcmp(file->path, other) == 0) &&
                     file_write(file->path, file->text.items, file->text.count, diagnostics);
    if (is_written) {
        request.setting_count = 0;
        Scene *saved = scene_load(&request, NULL, diagnostics);
        REQUIRE(saved);
        FOR_EACH (setting, settings)
            require_same_value(set, saved, path_of(&trial, *setting));
        scene_destroy(saved);
    }
    patch_free(&patch);
    scene_destroy(before);
    scene_destroy(set);
    ARRAY_FREE(settings);
    return trial_end(&trial, patched);
}

const FuzzTarget *target_named(const char *name) {
    static const FuzzTarget targets[] = {
        {"scene", run_scene, add_scene_seeds, true},
        {"settings", run_settings, add_setting_seeds, true},
        {"shader", run_shader, add_shader_seeds, true},
        {"heightmap", run_heightmap, add_heightmap_seeds, false},
        {"exif", run_exif, add_exif_seeds, false},
        {"save", run_save, add_save_seeds, true},
    };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
