// A scene's life: loading it, and replacing it or its world only when the new one is good.
#include "api/handles.h"
#include "base/span.h"
#include "render/shader_check.h"
#include "world/stillness.h"

#include <string.h>

static SceneRequest copy_request(Arena *arena, const DioramaSource *source) {
    SceneRequest request = {
        .path = arena_copy_text(arena, source->path ? source->path : "scene"),
        .text_size = source->text && !source->text_size ? strlen(source->text) : source->text_size,
        .setting_count = source->setting_count,
        .effects = source->effects ? arena_copy_text(arena, source->effects) : NULL,
        .root = source->root ? arena_copy_text(arena, source->root) : NULL,
    };
    request.text = source->text ? arena_copy(arena, source->text, request.text_size) : NULL;
    const char **settings = ARENA_NEW(arena, const char *, source->setting_count);
    for (size_t i = 0; i < source->setting_count; i++)
        settings[i] = arena_copy_text(arena, source->settings[i]);
    request.settings = settings;
    return request;
}

static void destroy_world(DioramaScene *scene) {
    if (!scene->world)
        return;
    player_destroy(scene->player);
    controls_destroy(scene->controls);
    drawables_destroy(scene->drawables);
    object_ids_free(&scene->ids);
    world_destroy(scene->world);
}

static bool replace_world(DioramaScene *scene, Scene *authored, const Script *script,
                          Diagnostics *diagnostics) {
    assets_begin_load(scene->assets);
    script_meet_demands(authored, &scene->demands);
    OpenSpan span = span_begin(&scene->observer, "build world", NULL);
    diagnostics_set_root(diagnostics, scene->request.root);
    World *world = world_build(authored, &(Loader){scene->assets, scene->workers, diagnostics,
                                                   .observer = &scene->observer,
                                                   .supplies = &scene->supplies});
    diagnostics_set_root(diagnostics, NULL);
    span_end(&span);
    Controls *controls = world ? controls_create(world) : NULL;
    Player *player = world ? player_create(script, world, controls, diagnostics) : NULL;
    if (!player) {
        controls_destroy(controls);
        world_destroy(world);
        assets_end_load(scene->assets, LOAD_FAILED);
        return false;
    }
    if (scene->world)
        controls_inherit(controls, scene->controls);
    destroy_world(scene);
    assets_end_load(scene->assets, authored == scene->authored ? LOAD_ADDED : LOAD_REPLACED);
    scene->world = world;
    span = span_begin(&scene->observer, "build culling tree", NULL);
    scene->drawables = drawables_create(world);
    span_end(&span);
    scene->controls = controls;
    scene->player = player;
    scene->version++;
    scene->is_still = world_is_still(world);
    scene->needs_rebuilding = false;
    return true;
}

bool scene_catch_up(DioramaScene *scene, Diagnostics *diagnostics) {
    return !scene->needs_rebuilding ||
           replace_world(scene, scene->authored, scene->script, diagnostics);
}

typedef struct {
    size_t change_count;       // how many of the scene's changes still hold
    const char *new_change;    // may be NULL
    const char *replaced_path; // bindings at or under it lose what was set; NULL for none
    Gpu *gpu;                  // to compile its shaders first; may be NULL
} Rereading;

static bool shaders_compile(Gpu *gpu, const Scene *authored, Diagnostics *diagnostics) {
    if (!gpu)
        return true;
    GPU_IN_USE(gpu);
    return shaders_check(gpu, authored, diagnostics);
}

// A change is made to the texts as they were loaded, so it cannot be saved into later ones.
static void keep_stamps(Scene *authored, const Scene *earlier) {
    for (size_t i = 0; i < MIN(authored->texts.count, earlier->texts.count); i++)
        authored->texts.items[i].stamp = earlier->texts.items[i].stamp;
}

static bool read_again(DioramaScene *scene, Rereading how, Diagnostics *diagnostics) {
    SceneRequest request = scene->request;
    ARRAY(const char *) settings = {0};
    for (size_t i = 0; i < request.setting_count; i++)
        ARRAY_PUSH(settings, request.settings[i]);
    for (size_t i = 0; i < how.change_count; i++)
        ARRAY_PUSH(settings, scene->changes.items[i]);
    if (how.new_change)
        ARRAY_PUSH(settings, how.new_change);
    request.settings = settings.items;
    request.setting_count = settings.count;
    OpenSpan span = span_begin(&scene->observer, "read scene", request.path);
    Scene *authored = scene_load(&request, scene->workers, diagnostics);
    span_end(&span);
    ARRAY_FREE(settings);
    Script *script = authored ? script_create(authored, diagnostics) : NULL;
    if (!script || !shaders_compile(how.gpu, authored, diagnostics) ||
        !replace_world(scene, authored, script, diagnostics)) {
        scene_destroy(authored);
        script_destroy(script);
        return false;
    }
    if (how.new_change || how.change_count > 0 || !how.replaced_path)
        keep_stamps(authored, scene->authored);
    authored->is_edited = scene->is_for_editing || scene->authored;
    // The bindings move only now that nothing can fail, and the world follows them when next drawn.
    bindings_move(&scene->bindings, authored, how.replaced_path);
    scene->needs_rebuilding = scene->bindings.items.count > 0;
    scene_destroy(scene->authored);
    script_destroy(scene->script);
    scene->authored = authored;
    scene->script = script;
    return true;
}

bool scene_refresh(DioramaScene *scene, Diagnostics *diagnostics) {
    return read_again(scene, (Rereading){.change_count = scene->changes.count}, diagnostics);
}

void scene_forget_changes(DioramaScene *scene) {
    FOR_EACH (change, scene->changes)
        free(*change);
    ARRAY_FREE(scene->changes);
}

bool scene_change(DioramaScene *scene, const char *path, const char *value,
                  Diagnostics *diagnostics) {
    Text change = {0};
    text_append(&change, "%s=%s", path, value);
    // Setting one value again and again leaves one change.
    size_t count = scene->changes.count;
    bool repeats =
        count > 0 && strncmp(scene->changes.items[count - 1], change.items, strlen(path) + 1) == 0;
    if (!read_again(scene, (Rereading){count - repeats, change.items, .replaced_path = path},
                    diagnostics)) {
        ARRAY_FREE(change);
        return false;
    }
    if (repeats)
        free(scene->changes.items[--scene->changes.count]);
    ARRAY_PUSH(scene->changes, change.items);
    return true;
}

bool diorama_scene_reload(DioramaScene *scene, DioramaContext *context, DioramaReport *report) {
    if (!read_again(scene, (Rereading){.replaced_path = "", .gpu = context ? context->gpu : NULL},
                    report->diagnostics))
        return false;
    scene_forget_changes(scene);
    return true;
}

static DioramaScene *load(const DioramaSource *source, Assets *assets, Supplies supplies,
                          DioramaReport *report) {
    DioramaScene *scene = NEW(DioramaScene, 1);
    scene->supplies = supplies;
    scene->workers = workers_create();
    scene->assets = assets;
    scene->observer = source->observer;
    scene->meetings_told_until = -INFINITY;
    scene->request = copy_request(&scene->arena, source);
    scene->is_for_editing = source->is_for_editing;
    bool supplied = true;
    for (size_t i = 0; i < source->mesh_count; i++)
        supplied &= diorama_supply_mesh(scene, &source->meshes[i], report);
    for (size_t i = 0; i < source->image_count; i++)
        supplied &= diorama_supply_image(scene, &source->images[i], report);
    if (supplied && diorama_scene_reload(scene, NULL, report))
        return scene;
    diorama_scene_destroy(scene);
    return NULL;
}

DioramaScene *diorama_scene_load(const DioramaSource *source, DioramaReport *report) {
    return load(source, assets_create(), (Supplies){0}, report);
}

DioramaScene *diorama_scene_load_again(const DioramaScene *scene, DioramaReport *report) {
    const SceneRequest *request = &scene->request;
    DioramaSource source = {.path = request->path,
                            .text = request->text,
                            .text_size = request->text_size,
                            .settings = request->settings,
                            .setting_count = request->setting_count,
                            .effects = request->effects,
                            .root = request->root,
                            .observer = scene->observer,
                            .is_for_editing = true};
    return load(&source, assets_share(scene->assets), supplies_share(&scene->supplies), report);
}

static bool has_same_texts(const Scene *a, const Scene *b) {
    bool same = a->texts.count == b->texts.count;
    for (size_t i = 0; same && i < a->texts.count; i++)
        same = a->texts.items[i].stamp == b->texts.items[i].stamp;
    return same;
}

// In a text that has changed, their paths may lead to other things.
static void take_over_changes(DioramaScene *scene, const DioramaScene *earlier) {
    if (earlier->changes.count == 0 || !has_same_texts(scene->authored, earlier->authored))
        return;
    FOR_EACH (change, earlier->changes)
        ARRAY_PUSH(scene->changes, memory_copy(*change, strlen(*change)));
    Diagnostics *diagnostics = diagnostics_create();
    if (!read_again(scene, (Rereading){scene->changes.count, .replaced_path = ""}, diagnostics))
        scene_forget_changes(scene);
    diagnostics_destroy(diagnostics);
}

void diorama_scene_take_over(DioramaScene *scene, const DioramaScene *earlier) {
    take_over_changes(scene, earlier);
    controls_inherit(scene->controls, earlier->controls);
    scene->stand_in_number = earlier->stand_in_number;
    scene->stand_in = earlier->stand_in;
    scene->spawn_count = earlier->spawn_count;
    scene->meetings_told_until = earlier->meetings_told_until;
    scene->inputs.count = 0;
    player_rewind(scene->player);
    FOR_EACH (input, earlier->inputs) {
        Input copy = *input;
        copy.name = input->name ? demand_name(&scene->demands, input->name) : NULL;
        scene->needs_rebuilding |= input->kind == INPUT_SPAWN
                                       ? demand_pool(&scene->demands, copy.name, 1)
                                       : copy.name != NULL;
        ARRAY_PUSH(scene->inputs, copy);
    }
}

void diorama_scene_destroy(DioramaScene *scene) {
    if (!scene)
        return;
    destroy_world(scene);
    scene_destroy(scene->authored);
    script_destroy(scene->script);
    bindings_free(&scene->bindings);
    demands_free(&scene->demands);
    ARRAY_FREE(scene->inputs);
    scene_forget_changes(scene);
    assets_destroy(scene->assets);
    supplies_free(&scene->supplies);
    workers_destroy(scene->workers);
    ARRAY_FREE(scene->answer);
    arena_free(&scene->arena);
    free(scene);
}
