// A window on a scene. A rocket goes up every two seconds.
#include <diorama.h>
#include <stdio.h>

static bool update(void *report, DioramaScene *scene, const DioramaFrame *frame, double seconds) {
    bool is_due = (int)(frame->time / 2) != (int)((frame->time - seconds) / 2);
    DioramaRocket rocket = {frame->time, {0, 0, -40}, .shape = "willow", .color = "gold"};
    return !is_due || diorama_launch(scene, &rocket, report);
}

int main(int count, char **words) {
    DioramaReport *report = diorama_report_create();
    DioramaSource source = {.path = count > 1 ? words[1] : "scene.json"};
    DioramaScene *scene = diorama_scene_load(&source, report);
    bool ran = scene && diorama_run(scene, update, report, report);
    for (size_t i = 0; i < diorama_report_count(report); i++)
        fputs(diorama_report_problem(report, i).text, stderr);
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
    return !ran;
}
