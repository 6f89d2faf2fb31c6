#include "api/handles.h"

#include <string.h>

DioramaScene *diorama_scene_load(const DioramaSource *source, DioramaReport *report) {
    DioramaScene *scene = NEW(DioramaScene, 1);
    scene->workers = workers_create();
    scene->assets = assets_create();
    SceneRequest request = {
        .path = source->path ? source->path : "scene",
        .text = source->text,
        .text_size = source->text && !source->text_size ? strlen(source->text) : source->text_size,
        .settings = source->settings,
        .setting_count = source->setting_count,
        .effects = source->effects,
    };
    scene->authored = scene_load(&request, scene->workers, report->diagnostics);
    if (scene->authored)
        scene->world = world_build(scene->authored,
                                   &(Loader){scene->assets, scene->workers, report->diagnostics});
    if (!scene->world) {
        diorama_scene_destroy(scene);
        return NULL;
    }
    scene->drawables = drawables_create(scene->world);
    scene->controls = controls_create(scene->world);
    return scene;
}

void diorama_scene_destroy(DioramaScene *scene) {
    if (!scene)
        return;
    if (scene->world) {
        controls_destroy(scene->controls);
        drawables_destroy(scene->drawables);
        world_destroy(scene->world);
    }
    if (scene->authored)
        scene_destroy(scene->authored);
    assets_destroy(scene->assets);
    workers_destroy(scene->workers);
    free(scene);
}

DioramaSceneInfo diorama_scene_info(const DioramaScene *scene) {
    return (DioramaSceneInfo){
        .title = scene->authored->title,
        .width = scene->authored->size[0],
        .height = scene->authored->size[1],
        .camera_count = (int)scene->world->cameras.count,
        .object_count = scene->world->object_count,
        .light_count = scene->world->lights.count,
        .has_shaders = shader_library_get(scene->authored->shaders, 0) != NULL,
    };
}

typedef struct {
    DioramaBoundsVisitor *visit;
    void *user;
} BoundsVisit;

static void pass_on_bounds(void *context, const char *path, dvec3 min, dvec3 max) {
    const BoundsVisit *visit = context;
    visit->visit(visit->user, path, (double[]){min.x, min.y, min.z},
                 (double[]){max.x, max.y, max.z});
}

void diorama_visit_bounds(const DioramaScene *scene, DioramaBoundsVisitor *visit, void *user) {
    world_visit_named_bounds(scene->world, pass_on_bounds, &(BoundsVisit){visit, user});
}

const char *diorama_cycle_effect(DioramaScene *scene, int steps) {
    int choices = EFFECT_CUSTOM + 1; // the scene's own, and each type before `custom`
    scene->stand_in_number = (scene->stand_in_number + steps % choices + choices) % choices;
    if (scene->stand_in_number == 0)
        return NULL;
    scene->stand_in = effect_default((EffectType)(scene->stand_in_number - 1));
    return effect_name(scene->stand_in.type);
}
