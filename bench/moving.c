// Times a scene's top-level objects when they move by themselves, or when C moves them all:
//     moving SCENE own|position|rotation|both
#include "base/clock.h"
#include "base/memory.h"

#include <diorama.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES = 40 };

typedef struct {
    DioramaBinding binding;
    double start[3];
} Moved;

static void bind_all(DioramaScene *scene, const char *key, Moved *moved, size_t count,
                     DioramaReport *report) {
    for (size_t i = 0; i < count; i++) {
        char path[64];
        snprintf(path, sizeof path, "objects.%zu.%s", i, key);
        memcpy(moved[i].start, diorama_get(scene, path, 0, report).numbers, sizeof moved[i].start);
        moved[i].binding = diorama_bind(scene, path, report);
    }
}

int main(int count, char **words) {
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene =
        count == 3 ? diorama_scene_load(&(DioramaSource){.path = words[1]}, report) : NULL;
    if (!scene)
        return fputs("usage: moving SCENE own|position|rotation|both\n", stderr), 2;
    DioramaRenderer *renderer =
        diorama_renderer_create(diorama_context_create(NULL, report), scene, report);
    size_t objects = diorama_get(scene, "objects", 0, report).count, bound = 0;
    Moved *moved = NEW(Moved, 2 * objects);
    double began = clock_milliseconds();
    const char *keys[] = {"position", "rotation"};
    for (int i = 0; i < 2; i++) {
        if (strcmp(words[2], keys[i]) != 0 && strcmp(words[2], "both") != 0)
            continue;
        bind_all(scene, keys[i], moved + bound, objects, report);
        bound += objects;
    }
    diorama_play(scene, 0, report);
    double binding_ms = clock_milliseconds() - began, setting_ms = 0, culling_ms = 0;
    for (int frame = -1; frame < FRAMES; frame++) { // the first warms up
        if (frame == 0)
            began = clock_milliseconds(), setting_ms = culling_ms = 0;
        double time = frame / 8.0, sway = sin(time), setting_began = clock_milliseconds();
        for (const Moved *item = moved; item < moved + bound; item++)
            diorama_set_numbers(scene, item->binding,
                                (double[]){item->start[0] + sway, item->start[1], item->start[2]},
                                report);
        setting_ms += clock_milliseconds() - setting_began;
        diorama_draw(renderer, &(DioramaFrame){.time = time, .width = 1280, .height = 720}, report);
        diorama_finish(renderer);
        culling_ms += diorama_counters(renderer).cpu_ms;
    }
    printf("%s: %.1f ms a frame (%.1f setting, %.1f posing and culling), %.0f ms to bind, %zu MB\n",
           words[2], (clock_milliseconds() - began) / FRAMES, setting_ms / FRAMES,
           culling_ms / FRAMES, binding_ms, memory_peak() >> 20);
    free(moved);
    return diorama_report_count(report) > 0;
}
