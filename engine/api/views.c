// The depth and id views, as numbers and as files.
#include "api/handles.h"
#include "asset/picture_file.h"

const char *diorama_view_name(DioramaView view) {
    static const char *const NAMES[DIORAMA_VIEW_COUNT] = {
        "shaded", "wireframe", "flat", "gouraud", "normals", "depth", "id", "overdraw", "detail"};
    return (unsigned)view < DIORAMA_VIEW_COUNT ? NAMES[view] : NULL;
}

const float *diorama_values(const DioramaRenderer *renderer) {
    return renderer->picture && mode_has_values(renderer->view)
               ? renderer_inspection(renderer->renderer)->values.items
               : NULL;
}

void diorama_visit_ids(const DioramaRenderer *renderer, DioramaIdVisitor *visit, void *user) {
    const float *ids = diorama_values(renderer);
    if (!ids || renderer->view != DIORAMA_VIEW_ID)
        return;
    const World *world = renderer->scene->world;
    bool *shows = NEW(bool, world->object_count + 1);
    for (size_t i = 0; i < (size_t)renderer->width * renderer->height; i++)
        shows[MIN((size_t)ids[i], world->object_count)] = true;
    object_ids_visit(world, shows, visit, user);
    free(shows);
}

bool save_values(const DioramaRenderer *renderer, const char *path, Diagnostics *diagnostics) {
    const Inspection *inspection = renderer_inspection(renderer->renderer);
    bool is_depth = renderer->view == DIORAMA_VIEW_DEPTH;
    int channels = is_depth ? 1 : id_channels(renderer->scene->world);
    uint16_t *samples = NEW(uint16_t, inspection->values.count * channels), *sample = samples;
    FOR_EACH (value, inspection->values) {
        // What is there at all is never rounded down to nothing.
        uint32_t number =
            is_depth && *value > 0
                ? (uint32_t)fmin(fmax(*value / inspection->depth_scale + 0.5, 1), UINT16_MAX)
                : (uint32_t)larger(*value, 0);
        sample[0] = (uint16_t)number;
        if (channels > 1)
            sample[1] = (uint16_t)(number >> 16);
        sample += channels;
    }
    bool saved = picture_save_16_bits(path, renderer->width, renderer->height, channels, samples,
                                      diagnostics);
    free(samples);
    return saved;
}
