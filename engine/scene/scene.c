#include "format/include.h"
#include "format/setting.h"
#include "scene/tables.h"

#include <string.h>

#define DEFAULT_SUN "[{\"type\": \"directional\", \"direction\": [-0.5, -0.8, -0.6]}]"

// clang-format off
static const Word antialiasing[] = {[ANTIALIAS_MSAA] = {.word = "msaa"}, [ANTIALIAS_FXAA] = {.word = "fxaa"}, [ANTIALIAS_NONE] = {.word = "none"}, {0}};

static const Field quality_fields[] = {
    KEY(Quality, antialias, word, "msaa", "How edges are smoothed; `msaa` takes 4 samples, and `fxaa` filters the finished picture.", WORDS(antialiasing)),
    KEY(Quality, anisotropy, number, NULL, "Sharpens slanted textures; by default 8 on a GPU and 1 on a software renderer.", WITHIN(1, 16)),
    KEY(Quality, detail, number, "1", "Scales the error that levels of detail may have; 0 is full detail.", WITHIN(0, 1000)),
    {0},
};
// clang-format on

static const Table quality_table = {.name = "quality",
                                    .doc = "The top-level `quality`.",
                                    .example = "'antialias': 'fxaa', 'detail': 2",
                                    .size = sizeof(Quality),
                                    .fields = quality_fields};

// Materials come before prefabs, and both before objects, because each uses those above it.
// clang-format off
static const Field fields[] = {
    BARE_KEY("$schema", ignored, "Ignored; for editors."),
    KEY(Scene, version, integer, "1", "The version of the format.", ABOVE(0, FORMAT_VERSION)),
    BARE_KEY("include", include, "Files merged into this one, each once."),
    KEY(Scene, title, text, NULL, "The window's title; by default the file's name."),
    KEY(Scene, size, integers2, "[1280, 720]", "Of the window or the picture, in pixels.", WITHIN(1, LARGEST_IMAGE)),
    KEY(Scene, background, color, NULL, "Shown where there is no sky; by default the fog's colour, else black.", ANIMATED),
    KEY(Scene, ambient, color, "[0.35, 0.35, 0.35]", "Light that reaches every surface; left out, it follows an atmosphere.", ANIMATED),
    KEY(Scene, sky, table, NULL, "What lies behind everything.", TABLE(sky_table)),
    KEY(Scene, fog, table, NULL, "Fades things with distance.", TABLE(fog_table)),
    KEY(Scene, quality, table, "{}", "Trades speed against looks.", TABLE(quality_table)),
    BARE_KEY("materials", catalog, "Materials that objects use by name.", TABLE(material_table)),
    BARE_KEY("prefabs", catalog, "Objects that others start from.", TABLE(object_table)),
    KEY(Scene, objects, item, NULL, "What there is to see.", TABLE(object_table), LIST_OF(MOST_OBJECTS)),
    KEY(Scene, lights, item, DEFAULT_SUN, "An empty list leaves only `ambient`.", TABLE(light_table), LIST_OF(MOST_LIGHTS)),
    KEY(Scene, cameras, item, NULL, "With none, an arcball camera frames everything.", TABLE(camera_table), LIST_OF(MOST_CAMERAS)),
    KEY(Scene, effects, item, NULL, "Applied to the finished picture.", TABLE(effect_table), LIST_OF(MOST_EFFECTS)),
    KEY(Scene, events, item, NULL, "What keys, clicks, times and collisions set off.", TABLE(event_table), LIST_OF(MOST_EVENTS)),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    (void)reader;
    ((Scene *)thing)->has_own_ambient = json_member(json, "ambient") != NULL;
    return true;
}

const Table scene_table = {
    .name = "scene",
    .doc = "The top level of a file.",
    .example = "'sky': {'type': 'gradient'}, 'objects': [{'type': 'torus', 'spin': [40, 0, 0]}]",
    .size = sizeof(Scene),
    .fields = fields,
    .finish = finish};

static cJSON *parse_request(Document *document, const SceneRequest *request, const char *path) {
    FileContents contents;
    if (request->text) {
        // One byte past the limit is enough to be refused.
        contents.size = MIN(request->text_size, LARGEST_SCENE_FILE + 1);
        contents.bytes = memory_copy(request->text, contents.size);
    } else {
        cJSON *preview = preview_scene(path);
        if (preview)
            return preview;
        contents = file_read((FileName){.path = path}, LARGEST_SCENE_FILE, document->diagnostics);
    }
    return contents.bytes ? parse_with_includes(document, &scene_table, path, contents) : NULL;
}

static int compare_textures(const void *a, const void *b) {
    Location first = (*(Texture *const *)a)->node.where,
             second = (*(Texture *const *)b)->node.where;
    return (first > second) - (first < second);
}

static Scene *read_scene(const Document *document, const cJSON *root, Workers *workers) {
    atomic_bool found_track = false;
    Reader reader = {.document = document,
                     .found_track = &found_track,
                     .diagnostics = document->diagnostics,
                     .workers = workers,
                     .shaders = shader_library_create()};
    reader_prepare(&reader, &scene_table);
    Scene *scene = NEW(Scene, 1);
    if (read_thing(&reader, &scene_table, root, scene)) {
        scene->directory = ARENA_NEW(&scene->arena, Directory, 1);
        *scene->directory = reader_directory(&reader, &scene_table, &scene->node);
        scene->directory->arena = &scene->arena;
        arena_adopt(&scene->arena, &reader.arena);
        scene->shaders = reader.shaders;
        scene->has_tracks = found_track;
        FOR_EACH (texture, reader.collected)
            ARRAY_PUSH(scene->textures, *texture);
        if (scene->textures.count) // threads find them in any order
            qsort(scene->textures.items, scene->textures.count, sizeof(Texture *),
                  compare_textures);
    } else {
        shader_library_destroy(reader.shaders);
        free(scene);
        scene = NULL;
    }
    reader_free(&reader);
    return scene;
}

Scene *scene_load(const SceneRequest *request, Workers *workers, Diagnostics *diagnostics) {
    const char *path = request->path && *request->path ? request->path : "scene";
    Document document = {.diagnostics = diagnostics};
    diagnostics_set_root(diagnostics, request->root);
    cJSON *root = parse_request(&document, request, path);
    Scene *scene = NULL;
    bool settings_applied = true;
    if (root) {
        for (size_t i = 0; i < request->setting_count; i++)
            settings_applied &= setting_apply(&document, &scene_table, root, request->settings[i]);
        if (request->effects)
            setting_append_words(&document, root, "effects", "--effect", request->effects);
        scene = read_scene(&document, root, workers);
    }
    FOR_EACH (source, document.sources)
        if (scene && *source->path)
            ARRAY_PUSH(scene->texts,
                       (FileUse){arena_copy_text(&scene->arena, source->path), source->stamp});
    diagnostics_set_root(diagnostics, NULL);
    cJSON_Delete(root);
    document_free(&document);
    if (!settings_applied) {
        scene_destroy(scene);
        return NULL;
    }
    if (scene && !scene->title)
        scene->title = arena_copy_text(&scene->arena, path_file_name(path));
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    ARRAY_FREE(scene->textures);
    ARRAY_FREE(scene->texts);
    ARRAY_FREE(scene->cast);
    ARRAY_FREE(scene->pools);
    shader_library_destroy(scene->shaders);
    directory_free(scene->directory);
    arena_free(&scene->arena);
    free(scene);
}
