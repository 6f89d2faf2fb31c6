// Textures that show the same camera at the same size share one picture.
#include "world/builder.h"
#include "world/controls.h"

static uint32_t intern_feed(World *world, CameraFeed wanted) {
    FOR_EACH (feed, world->feeds)
        if (feed->camera == wanted.camera && feed->width == wanted.width &&
            feed->height == wanted.height && feed->bottom_row_first == wanted.bottom_row_first &&
            feed->encoded == wanted.encoded)
            return (uint32_t)(feed - world->feeds.items);
    ARRAY_PUSH(world->feeds, wanted);
    return (uint32_t)world->feeds.count - 1;
}

static bool is_of_effect(const Scene *scene, const Texture *texture) {
    FOR_EACH (effect, scene->effects)
        FOR_EACH (value, effect->custom.values)
            if (value->texture == texture)
                return true;
    return false;
}

void find_feeds(World *world, Diagnostics *diagnostics) {
    for (size_t i = 0; i < world->scene->textures.count; i++) {
        Texture *texture = world->scene->textures.items[i];
        if (!texture->camera.name)
            continue;
        uint32_t camera = camera_find(world, texture->camera, diagnostics);
        texture->feed = intern_feed(world, (CameraFeed){camera, texture->size[0], texture->size[1],
                                                        texture->of_uniform,
                                                        is_of_effect(world->scene, texture)});
        if (world->feeds.count > MOST_FEEDS) {
            report_error(diagnostics, texture->camera.where,
                         "too many cameras are used as textures; the limit is %d", MOST_FEEDS);
            return;
        }
    }
}
