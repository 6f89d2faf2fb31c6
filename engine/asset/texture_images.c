#include "asset/texture_images.h"

#include "format/track.h"

// Its pixels are only ever on the GPU.
static const Image GENERATED = {.has_alpha = false};

void texture_load_images(const Loader *loader, Texture *texture) {
    if (texture->image) // a world was built from this scene before
        return;
    if (texture->type != TEXTURE_FILE || texture->camera.name)
        texture->image = &GENERATED;
    if (texture->file.path)
        texture->image = image_load(loader, texture->file);
    for (size_t i = 0; i < texture->frames.count; i++) {
        const Image *image = image_load(loader, texture->frames.items[i]);
        texture->frame_images[i] = image;
        if (image && (!texture->image || image->has_alpha))
            texture->image = image;
    }
}

const Image *texture_image_at(const Texture *texture, double time) {
    if (texture->frames.count == 0)
        return texture->image;
    const double microsecond = 1e-6, rounding_of_a_track = 1e-4;
    Texture now = *texture;
    node_animate(&now.node, time);
    double count = (double)now.frames.count;
    double number = floor(now.frame + rounding_of_a_track + (time + microsecond) * now.fps);
    return now.frame_images[(size_t)fmod(fmod(number, count) + count, count)];
}
