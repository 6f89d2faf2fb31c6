#include "api/handles.h"
#include "world/stillness.h"

DioramaSceneInfo diorama_scene_info(const DioramaScene *scene) {
    return (DioramaSceneInfo){
        .title = scene->authored->title,
        .width = scene->authored->size[0],
        .height = scene->authored->size[1],
        .camera_count = (int)scene->world->cameras.count,
        .object_count = scene->world->object_count - scene->world->pooled.objects,
        .light_count = scene->world->lights.count - scene->world->pooled.lights,
        .change_count = scene->changes.count,
        .has_shaders = shader_library_get(scene->authored->shaders, 0) != NULL,
        .is_still = scene->is_still && scene->bindings.items.count + scene->inputs.count == 0 &&
                    (scene->stand_in_number == 0 || effect_is_still(&scene->stand_in)),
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

bool diorama_use_effect(DioramaScene *scene, const char *name, DioramaReport *report) {
    Text choices = {0};
    int number = 0;
    for (int type = 0; name && type < EFFECT_CUSTOM; type++) {
        text_append(&choices, "%s%s", type ? ", " : "", effect_name(type));
        if (text_matches(text_matches(name, "grayscale") ? "greyscale" : name, effect_name(type)))
            number = type + 1;
    }
    if (name && number == 0)
        report_error(report->diagnostics, NOWHERE, "\"%.80s\" is not one of the colour effects: %s",
                     name, choices.items);
    else
        diorama_cycle_effect(scene, number - scene->stand_in_number);
    ARRAY_FREE(choices);
    return !name || number > 0;
}
