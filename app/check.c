// diorama check
#include "commands.h"
#include "json.h"

#include <stdio.h>

static void add_bounds(void *list, const char *path, const double min[3], const double max[3]) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", path);
    cJSON_AddItemToObject(json, "min", cJSON_CreateDoubleArray(min, 3));
    cJSON_AddItemToObject(json, "max", cJSON_CreateDoubleArray(max, 3));
    cJSON_AddItemToArray(list, json);
}

static cJSON *describe_problem(DioramaProblem problem) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "severity", problem.is_error ? "error" : "warning");
    if (problem.file) {
        cJSON_AddStringToObject(json, "file", problem.file);
        cJSON_AddNumberToObject(json, "line", problem.line);
        cJSON_AddNumberToObject(json, "column", problem.column);
    }
    cJSON_AddStringToObject(json, "message", problem.message);
    return json;
}

static cJSON *describe_scene(const char *path, const DioramaScene *scene,
                             const DioramaReport *report) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", path);
    cJSON_AddBoolToObject(json, "ok", scene != NULL);
    cJSON *problems = cJSON_AddArrayToObject(json, "problems");
    for (size_t i = 0; i < diorama_report_count(report); i++)
        cJSON_AddItemToArray(problems, describe_problem(diorama_report_problem(report, i)));
    if (scene) {
        DioramaSceneInfo info = diorama_scene_info(scene);
        cJSON_AddNumberToObject(json, "objects", (double)info.object_count);
        cJSON_AddNumberToObject(json, "lights", (double)info.light_count);
        cJSON_AddNumberToObject(json, "cameras", info.camera_count);
        diorama_visit_bounds(scene, add_bounds, cJSON_AddArrayToObject(json, "bounds"));
    }
    return json;
}

// Checking needs no graphics driver, so without one this only says what was left out.
static bool shaders_compile(const DioramaScene *scene, DioramaReport *report) {
    if (!diorama_scene_info(scene).has_shaders)
        return true;
    DioramaReport *of_driver = diorama_report_create();
    DioramaContext *context = diorama_context_create(NULL, of_driver);
    if (!context)
        fputs("diorama: warning: there is no OpenGL driver, so shaders were not compiled\n",
              stderr);
    bool compile = !context || diorama_check_shaders(context, scene, report);
    diorama_context_destroy(context);
    diorama_report_destroy(of_driver);
    return compile;
}

Status run_check(const Options *options) {
    bool ok = true;
    cJSON *scenes = cJSON_CreateArray();
    for (size_t i = 0; i < options->scene_count; i++) {
        Problems problems = problems_create();
        DioramaScene *scene = load_scene(options, options->scenes[i], problems.report);
        if (scene && !shaders_compile(scene, problems.report)) {
            diorama_scene_destroy(scene);
            scene = NULL;
        }
        ok &= scene != NULL;
        if (options->json)
            cJSON_AddItemToArray(scenes,
                                 describe_scene(options->scenes[i], scene, problems.report));
        diorama_scene_destroy(scene);
        problems_destroy(&problems);
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddBoolToObject(result, "ok", ok);
    cJSON_AddItemToObject(result, "scenes", scenes);
    if (options->json)
        json_print(result);
    else
        cJSON_Delete(result);
    return ok ? STATUS_OK : STATUS_FAILED;
}
