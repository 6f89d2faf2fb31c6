#include "render/textures.h"

#include "asset/image.h"
#include "gpu/objects.h"

struct Textures {
    Map texture_of_image;
    ARRAY(GLuint) all;
};

Textures *textures_create(void) {
    return NEW(Textures, 1);
}

void textures_destroy(Textures *textures) {
    glDeleteTextures((GLsizei)textures->all.count, textures->all.items);
    ARRAY_FREE(textures->all);
    map_free(&textures->texture_of_image);
    free(textures);
}

void textures_bind_color(Textures *textures, Frame *frame, TextureSlot slot,
                         const Texture *texture) {
    (void)frame;
    const Image *image = texture->image;
    uint32_t index = map_intern(&textures->texture_of_image, &image, sizeof image,
                                (uint32_t)textures->all.count);
    if (index == textures->all.count) {
        ARRAY_PUSH(textures->all, gpu_new_texture(slot, GL_TEXTURE_2D, GL_LINEAR, image->name));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
    }
    gpu_bind_texture(slot, GL_TEXTURE_2D, textures->all.items[index]);
}
