// What a host adds to a scene beyond its file: meshes, pixels and rockets.
#include "api/handles.h"
#include "base/random.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { MOST_ROCKET_LOOKS = 64, ROCKET_SECONDS = 11 }; // by then its smoke is gone too

static bool supply(DioramaScene *scene, Supplied *fresh, Diagnostics *diagnostics) {
    if (!fresh)
        return false;
    Supplied *earlier = supplies_put(&scene->supplies, fresh);
    fresh->was_replaced = earlier;
    // The scene cannot have used a name that it did not have.
    bool accepted = !earlier || !scene->authored || scene_refresh(scene, diagnostics);
    supply_release(accepted ? earlier : supplies_put(&scene->supplies, earlier));
    return accepted;
}

bool diorama_supply_mesh(DioramaScene *scene, const DioramaMesh *mesh, DioramaReport *report) {
    return supply(scene, supply_of_mesh(mesh, report->diagnostics), report->diagnostics);
}

bool diorama_supply_image(DioramaScene *scene, const DioramaImage *image, DioramaReport *report) {
    return supply(scene, supply_of_image(image, report->diagnostics), report->diagnostics);
}

static void add_list_of_one(cJSON *table, const char *key, const char *item) {
    if (item)
        cJSON_AddItemToObject(table, key, cJSON_CreateStringArray(&item, 1));
}

// As JSON, from cJSON's allocator.
static char *describe_look(const DioramaRocket *rocket) {
    cJSON *look = cJSON_CreateObject();
    cJSON_AddStringToObject(look, "type", "fireworks");
    cJSON_AddNumberToObject(look, "count", 1);
    add_list_of_one(look, "shapes", rocket->shape);
    add_list_of_one(look, "colors", rocket->color);
    if (rocket->height != 0)
        cJSON_AddNumberToObject(look, "height", rocket->height);
    if (rocket->radius != 0)
        cJSON_AddNumberToObject(look, "radius", rocket->radius);
    char *text = cJSON_PrintUnformatted(look);
    cJSON_Delete(look);
    return text;
}

// Each look is a prefab, which a setting adds as if the scene had been loaded with it.
static bool add_prefab(DioramaScene *scene, const char *name, const char *look,
                       Diagnostics *diagnostics) {
    SceneRequest *request = &scene->request;
    size_t count = request->setting_count, looks = 0;
    for (size_t i = 0; i < count; i++)
        looks += strncmp(request->settings[i], "prefabs.rocket#", strlen("prefabs.rocket#")) == 0;
    if (looks >= MOST_ROCKET_LOOKS)
        return report_error(diagnostics, NOWHERE,
                            "a scene's rockets may have at most %d different looks",
                            MOST_ROCKET_LOOKS);
    const char **settings = ARENA_NEW(&scene->arena, const char *, count + 1);
    memcpy(settings, request->settings, count * sizeof *settings);
    settings[count] = arena_format(&scene->arena, "prefabs.%s=%s", name, look);
    request->settings = settings;
    request->setting_count++;
    bool accepted = scene_refresh(scene, diagnostics);
    request->setting_count -= !accepted;
    return accepted;
}

DioramaSpawned diorama_launch(DioramaScene *scene, const DioramaRocket *rocket,
                              DioramaReport *report) {
    if (!isfinite(rocket->height + rocket->radius))
        return report_error(report->diagnostics, NOWHERE,
                            "a rocket's height and radius must be finite");
    char *look = describe_look(rocket);
    Text name = {0};
    text_append(&name, "rocket#%llx", (unsigned long long)hash_bytes(look, strlen(look)));
    DioramaSpawn spawn = {.prefab = name.items, .time = rocket->time, .life = ROCKET_SECONDS};
    memcpy(spawn.position, rocket->position, sizeof spawn.position);
    bool is_known = prefab_named(scene->authored, (Reference){.name = name.items}, NULL) ||
                    add_prefab(scene, name.items, look, report->diagnostics);
    DioramaSpawned spawned = is_known ? diorama_spawn(scene, &spawn, report) : 0;
    ARRAY_FREE(name);
    cJSON_free(look);
    return spawned;
}
