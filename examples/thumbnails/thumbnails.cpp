// Writes NAME.thumbnail.png for each scene or model that is named, with no display. This one is
// C++.
#include <cstdio>
#include <diorama.h>
#include <filesystem>
#include <memory>

static bool make_thumbnail(DioramaContext *context, const char *path, DioramaReport *report) {
    DioramaSource source{};
    source.path = path;
    std::unique_ptr<DioramaScene, decltype(&diorama_scene_destroy)> scene(
        diorama_scene_load(&source, report), diorama_scene_destroy);
    if (!scene)
        return false;
    std::unique_ptr<DioramaRenderer, decltype(&diorama_renderer_destroy)> renderer(
        diorama_renderer_create(context, scene.get(), report), diorama_renderer_destroy);
    DioramaFrame frame{};
    frame.time = 5;
    frame.width = 320;
    frame.height = 180;
    auto picture = std::filesystem::path(path).filename().replace_extension(".thumbnail.png");
    return renderer && diorama_draw(renderer.get(), &frame, report) &&
           diorama_save_picture(renderer.get(), picture.c_str(), report);
}

int main(int count, char **words) {
    DioramaReport *report = diorama_report_create();
    DioramaContext *context = diorama_context_create(nullptr, report); // one, so shaders are shared
    bool made_all = context;
    for (int i = 1; context && i < count; i++)
        made_all &= make_thumbnail(context, words[i], report);
    for (size_t i = 0; i < diorama_report_count(report); i++)
        std::fputs(diorama_report_problem(report, i).text, stderr);
    diorama_context_destroy(context);
    diorama_report_destroy(report);
    return !made_all;
}
