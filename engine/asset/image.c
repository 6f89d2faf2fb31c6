#include "asset/image.h"

#include "asset/image_file.h"
#include "asset/supplies.h"
#include "base/geometry.h"
#include "base/identity.h"
#include "base/random.h"
#include "scene/scene.h"

#include <string.h>

// With neither `bytes` nor `pixels`, the image is read from its file.
typedef struct {
    FileName name;
    const void *bytes;
    size_t size;
    const uint8_t *pixels;
    int width, height;
} ImageRequest;

static Raster requested_raster(const ImageRequest *request, Diagnostics *diagnostics) {
    if (request->bytes)
        return raster_decode(request->name, request->bytes, request->size, PIXELS_RGBA8,
                             LARGEST_IMAGE, diagnostics);
    if (!request->pixels)
        return raster_read(request->name, PIXELS_RGBA8, LARGEST_IMAGE, diagnostics);
    if (!raster_size_is_allowed(request->name, request->width, request->height, LARGEST_IMAGE, 4,
                                diagnostics))
        return (Raster){0};
    size_t size = (size_t)4 * request->width * request->height;
    return (Raster){request->width, request->height, PIXELS_RGBA8,
                    memory_copy(request->pixels, size)};
}

// From pixels picked at random. Contrast is twice the deviation of the channel that varies most.
static void summarise(Image *image) {
    enum { SAMPLES = 256 };
    vec4s mean = {0}, mean_square = {0};
    for (uint64_t i = 0; i < SAMPLES; i++) {
        const uint8_t *pixel =
            image->pixels + 4 * (hash_mix(i) % ((size_t)image->width * image->height));
        vec4s value = glms_vec4_divs(VEC4(pixel[0], pixel[1], pixel[2], pixel[3]), 255);
        mean = glms_vec4_muladds(value, 1.0f / SAMPLES, mean);
        mean_square = glms_vec4_muladds(glms_vec4_mul(value, value), 1.0f / SAMPLES, mean_square);
    }
    image->mean = mean;
    image->contrast =
        2 * sqrtf(larger(glms_vec4_max(glms_vec4_sub(mean_square, glms_vec4_mul(mean, mean))), 0));
}

static void *make_image(const Loader *loader, const void *argument) {
    const ImageRequest *request = argument;
    Raster raster = requested_raster(request, loader->diagnostics);
    if (!raster.pixels)
        return NULL;
    Image *image = NEW(Image, 1);
    *image = (Image){strdup(request->name.path), raster.width, raster.height, raster.pixels,
                     .has_alpha = !pixels_are_opaque(raster.pixels, raster.width, raster.height)};
    summarise(image);
    image->identity = identity_of_new(image);
    return image;
}

static void destroy_image(void *asset) {
    Image *image = asset;
    free(image->name);
    free(image->pixels);
    free(image);
}

static const Image *get_image(const Loader *loader, ImageRequest request) {
    const char *path = request.name.path;
    return assets_get(loader,
                      &(Recipe){path, strlen(path), make_image, &request, .destroy = destroy_image,
                                .name = "load image", .file = path});
}

static void *make_supplied_image(const Loader *loader, const void *request) {
    return make_image(loader, request); // a function of its own keeps its keys apart from paths
}

static const Image *supplied_image(const Loader *loader, FileName name) {
    const Supplied *supply =
        supplies_find(loader->supplies, name, SUPPLIED_IMAGE, loader->diagnostics);
    if (!supply)
        return NULL;
    ImageRequest request = {name, .pixels = supply->pixels, supply->width, supply->height};
    return assets_get(loader, &(Recipe){&supply->hash, sizeof supply->hash, make_supplied_image,
                                        &request, .destroy = destroy_image});
}

const Image *image_load(const Loader *loader, FileName file) {
    if (path_supplied_name(file.path))
        return supplied_image(loader, file);
    return get_image(loader, (ImageRequest){.name = file});
}

const Image *image_decode(const Loader *loader, FileName name, const void *bytes, size_t size) {
    return get_image(loader, (ImageRequest){name, .bytes = bytes ? bytes : "", .size = size});
}

const Image *image_from_pixels(const Loader *loader, FileName name, int width, int height,
                               const uint8_t *pixels) {
    return get_image(loader,
                     (ImageRequest){name, .pixels = pixels, .width = width, .height = height});
}

uint8_t image_mask_value(const Image *image, int x, int y) {
    const uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
    return image->has_alpha ? pixel[3] : (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) >> 8;
}

bool pixels_are_opaque(const uint8_t *rgba, int width, int height) {
    size_t size = 4 * (size_t)width * height, at = 0;
    for (uint8_t all[64]; at + 16 * sizeof all <= size;) { // in blocks that compile to vectors
        memset(all, 255, sizeof all);
        for (int block = 0; block < 16; block++, at += sizeof all)
            for (size_t i = 0; i < sizeof all; i++)
                all[i] &= rgba[at + i];
        for (size_t i = 3; i < sizeof all; i += 4)
            if (all[i] != 255)
                return false;
    }
    for (; at < size; at += 4)
        if (rgba[at + 3] != 255)
            return false;
    return true;
}
