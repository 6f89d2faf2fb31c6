#include "json.h"

#include <math.h>
#include <stdlib.h>

static double round_to(double value, double decimals) {
    double scale = pow(10, decimals);
    return round(value * scale) / scale + 0.0; // adding zero turns -0 into 0
}

void json_add_measure(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, round_to(value, 4));
}

static void add_point(cJSON *object, const char *key, const double point[3], double decimals) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int axis = 0; axis < 3; axis++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(round_to(point[axis], decimals)));
}

// Far finer than a pixel at any scale, yet short enough to read.
static void add_camera_keys(cJSON *object, const DioramaCamera *camera) {
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = hypot(distance, camera->target[axis] - camera->position[axis]);
    double decimals = fmin(fmax(5 - floor(log10(distance)), 3), 15);
    add_point(object, "position", camera->position, decimals);
    add_point(object, "target", camera->target, decimals);
    json_add_measure(object, "fov", camera->fov);
    if (camera->orthographic > 0)
        cJSON_AddNumberToObject(object, "orthographic", round_to(camera->orthographic, decimals));
}

char *json_camera_line(const DioramaCamera *camera) {
    cJSON *json = cJSON_CreateObject();
    add_camera_keys(json, camera);
    char *line = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return line;
}

static void add_count(cJSON *object, const char *key, size_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

static void add_passes(cJSON *stats, const DioramaCounters *counters) {
    cJSON *passes = cJSON_AddArrayToObject(stats, "passes");
    for (size_t i = 0; i < counters->pass_count; i++) {
        const DioramaPass *pass = &counters->passes[i];
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "name", pass->name);
        json_add_measure(json, "gpu_ms", pass->gpu_ms);
        add_count(json, "draw_calls", pass->draw_calls);
        add_count(json, "triangles", pass->triangles);
        cJSON_AddItemToArray(passes, json);
    }
}

static void add_id(void *names, uint32_t id, const char *path) {
    char *key = format_text("%u", id);
    cJSON_AddStringToObject(names, key, path);
    free(key);
}

static void add_view(cJSON *stats, const Session *session, const DioramaCounters *counters) {
    cJSON_AddStringToObject(stats, "view", diorama_view_name(session->frame.view));
    if (counters->depth_scale > 0)
        cJSON_AddNumberToObject(stats, "depth_scale", counters->depth_scale);
    if (counters->id_channels > 0) {
        cJSON_AddNumberToObject(stats, "id_channels", counters->id_channels);
        diorama_visit_ids(session->renderer, add_id, cJSON_AddObjectToObject(stats, "ids"));
    }
}

cJSON *json_stats(const Session *session) {
    DioramaCounters counters = diorama_counters(session->renderer);
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddStringToObject(stats, "renderer", counters.renderer);
    cJSON_AddNumberToObject(stats, "frame", (double)session->frame_number);
    cJSON_AddNumberToObject(stats, "time", session->frame.time);
    cJSON_AddNumberToObject(stats, "width", session->frame.width);
    cJSON_AddNumberToObject(stats, "height", session->frame.height);
    add_count(stats, "objects", counters.objects);
    add_count(stats, "objects_drawn", counters.objects_drawn);
    add_count(stats, "objects_occluded", counters.objects_occluded);
    add_count(stats, "triangles", counters.triangles);
    add_count(stats, "vertices", counters.vertices);
    add_count(stats, "draw_calls", counters.draw_calls);
    add_count(stats, "particles", counters.particles);
    add_count(stats, "lights", counters.lights);
    add_passes(stats, &counters);
    add_view(stats, session, &counters);

    DioramaCamera camera = diorama_camera(session->scene, &session->frame);
    cJSON *json = cJSON_AddObjectToObject(stats, "camera");
    cJSON_AddStringToObject(json, "name", camera.name);
    add_camera_keys(json, &camera);
    cJSON_AddItemToObject(json, "view", cJSON_CreateDoubleArray(counters.view, 16));
    cJSON_AddItemToObject(json, "projection", cJSON_CreateDoubleArray(counters.projection, 16));
    return stats;
}

char *json_finish(cJSON *json) {
    char *bare = cJSON_Print(json);
    char *text = format_text("%s\n", bare);
    cJSON_free(bare);
    cJSON_Delete(json);
    return text;
}

void json_print(cJSON *json) {
    char *text = json_finish(json);
    fputs(text, stdout);
    free(text);
}
