// A window on a scene, which turns sepia for one second in every five.
#include <diorama.h>
#include <stdio.h>

static bool update(void *report, DioramaScene *scene, const DioramaFrame *frame, double seconds) {
    (void)seconds; // since the last frame
    return diorama_use_effect(scene, (int)frame->time % 5 == 4 ? "sepia" : NULL, report);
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
