#include "render/textures.h"

#include "asset/image_file.h"
#include "asset/relief.h"
#include "asset/texture_images.h"
#include "base/random.h"
#include "gpu/objects.h"
#include "render/patterns.h"

#include <string.h>

bool texture_fits(const Frame *frame, FileName file, MipLevel size, int count, int largest_side) {
    enum { WORKING_BYTES = 6, DRIVER_BYTES = 6 }; // for each texel, mipmaps included
    if (MAX(size.width, size.height) > largest_side)
        return report_error(frame->diagnostics, file.where,
                            "\"%s\" needs a texture of %dx%d pixels; this graphics driver holds at "
                            "most %d a side",
                            file.path, size.width, size.height, largest_side);
    return raster_size_is_allowed(
        file, size.width, size.height, largest_side,
        WORKING_BYTES + (frame->gpu->is_software ? count * DRIVER_BYTES : 0), frame->diagnostics);
}

void texture_upload(GLenum target, MipLevel original, MipStyle style, Workers *workers) {
    static const struct {
        GLint stored;
        GLenum channels, type;
    } formats[] = {
        [TEXELS_DATA] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [TEXELS_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [TEXELS_RGB9E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
    };
    Mipmaps mipmaps = mipmaps_make(original, style, workers);
    for (int i = 0; i < mipmaps.count; i++)
        glTexImage2D(target, i, formats[style.encoding].stored, mipmaps.levels[i].width,
                     mipmaps.levels[i].height, 0, formats[style.encoding].channels,
                     formats[style.encoding].type, mipmaps.levels[i].texels);
    mipmaps_free(&mipmaps);
}

static float anisotropy(const Frame *frame, TextureUse use) {
    if (use.chooses_level)
        return 1;
    float wanted = frame->world->scene->quality->anisotropy;
    if (!is_given(wanted)) // on a software renderer it makes a texture ten times as slow
        wanted = frame->gpu->is_software ? 1 : 8;
    return smaller(wanted, frame->gpu->most_anisotropy);
}

static void set_sampling(const Frame *frame, const Texture *texture, TextureUse use) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[texture->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[texture->wrap[1]]);
    if (texture->filter != FILTER_TRILINEAR)
        return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (anisotropy(frame, use) > 1)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy(frame, use));
}

// With no storage yet. 0 after reporting that it would not fit.
static GLuint new_texture(const Frame *frame, TextureSlot slot, const Texture *texture,
                          TextureUse use, const char *name, MipLevel size) {
    if (!texture_fits(frame, (FileName){name, texture->node.where}, size, 1,
                      frame->gpu->largest_texture))
        return 0;
    GLuint made = gpu_new_texture(slot, GL_TEXTURE_2D,
                                  texture->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR, name);
    set_sampling(frame, texture, use);
    return made;
}

// From malloc.
static uint32_t *upside_down(MipLevel image) {
    size_t width = (size_t)image.width, height = (size_t)image.height;
    uint32_t *texels = NEW(uint32_t, width * height);
    for (size_t row = 0; row < height; row++)
        memcpy(texels + row * width, image.texels + (height - 1 - row) * width,
               width * sizeof *texels);
    return texels;
}

static GLuint uploaded(const Frame *frame, TextureSlot slot, const Texture *texture,
                       TextureUse use) {
    const Image *image = texture_image_at(texture, frame->pose.time);
    MipStyle style = {
        .encoding = use.is_data ? TEXELS_DATA : TEXELS_SRGB,
        .alpha_is_coverage = image->has_alpha && !use.is_data && !use.ignores_alpha,
        .first_level_only = texture->filter != FILTER_TRILINEAR,
    };
    if (style.alpha_is_coverage)
        style.cutoff = (uint8_t)ceilf(255 * clamp(use.cutoff, 0, 1));
    const uint64_t key[] = {image->identity,         style.encoding,
                            style.alpha_is_coverage, style.cutoff,
                            use.as_normals,          texture->filter,
                            texture->wrap[0],        texture->wrap[1],
                            use.bottom_row_first,    (uint64_t)(1000 * anisotropy(frame, use))};
    GLuint *made = lease_find(frame->lease, KEPT_IMAGE, key, sizeof key)->textures;
    MipLevel original = {image->width, image->height, (uint32_t *)image->pixels};
    if (*made ||
        !(*made = new_texture(frame, slot, texture, use, path_file_name(image->name), original)))
        return *made;
    const bool repeats[] = {texture->wrap[0] == WRAP_REPEAT, texture->wrap[1] == WRAP_REPEAT};
    uint32_t *changed = use.as_normals         ? relief_normals(image, repeats, frame->workers)
                        : use.bottom_row_first ? upside_down(original)
                                               : NULL;
    original.texels = changed ? changed : original.texels;
    texture_upload(GL_TEXTURE_2D, original, style, frame->workers);
    free(changed);
    return *made;
}

static GLuint generated(Frame *frame, TextureSlot slot, const Texture *texture, TextureUse use) {
    struct {
        Pattern pattern;
        int settings[4];
        float anisotropy;
    } key = {pattern_of(texture, use.as_normals),
             {use.is_data, (int)texture->filter, (int)texture->wrap[0], (int)texture->wrap[1]},
             anisotropy(frame, use)};
    key.pattern.bottom_row_first = use.bottom_row_first;
    Kept *kept = lease_find(frame->lease, KEPT_PATTERN, &key, sizeof key);
    GLuint *made = kept->textures;
    double time = key.pattern.speed != 0 ? frame->pose.time : 0;
    uint64_t contents = hash_bytes(&time, sizeof time);
    if (kept->contents == contents)
        return *made;
    int side = texture->resolution;
    if (!*made) {
        *made = new_texture(frame, slot, texture, use, pattern_name(&key.pattern),
                            (MipLevel){side, side, NULL});
        if (!*made)
            return 0;
        for (int level = 0; side >> level > 0; level++)
            glTexImage2D(GL_TEXTURE_2D, level, use.is_data ? GL_RGBA8 : GL_SRGB8_ALPHA8,
                         side >> level, side >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    pattern_draw(&key.pattern, frame, *made);
    gpu_bind_texture(slot, GL_TEXTURE_2D, *made);
    if (texture->filter == FILTER_TRILINEAR)
        glGenerateMipmap(GL_TEXTURE_2D);
    kept->contents = contents;
    return *made;
}

// Texture 0 has no storage, and so reads as black.
static void bind_feed(const Frame *frame, TextureSlot slot, const Texture *texture,
                      TextureUse use) {
    GLuint picture = frame->feeds ? frame->feeds[texture->feed] : 0;
    gpu_bind_texture(slot, GL_TEXTURE_2D, picture);
    if (!picture)
        return;
    GLint filter = texture->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    set_sampling(frame, texture, use);
}

void textures_bind(Frame *frame, TextureSlot slot, const Texture *texture, TextureUse use) {
    if (texture->camera.name) {
        bind_feed(frame, slot, texture, use);
        return;
    }
    GLuint made = texture->type == TEXTURE_FILE ? uploaded(frame, slot, texture, use)
                                                : generated(frame, slot, texture, use);
    gpu_bind_texture(slot, GL_TEXTURE_2D, made);
}
