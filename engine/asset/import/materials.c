#include "asset/import/materials.h"

#include "asset/image.h"

static const Image *load_embedded(const MaterialMaker *maker, const Loader *loader,
                                  uint32_t index) {
    EmbeddedImage image = maker->embedded.items[index];
    FileName name = {.path = arena_format(maker->arena, "%s#%u", maker->file.path, index)};
    if (image.record->height == 0)
        return image_decode(loader, name, image.bytes, image.record->size);
    return image_from_pixels(loader, name, (int)image.record->width, (int)image.record->height,
                             image.bytes);
}

static const Image *load_image(const MaterialMaker *maker, const TextureRecord *texture) {
    Loader lenient = *maker->loader;
    lenient.diagnostics = diagnostics_create();
    const Image *image = NULL;
    if (texture->image < maker->embedded.count)
        image = load_embedded(maker, &lenient, texture->image);
    else if (texture->path[0])
        image = image_load(&lenient, (FileName){.path = arena_format(maker->arena, "%.*s",
                                                                     PATH_SIZE, texture->path)});
    for (size_t i = 0; i < diagnostics_count(lenient.diagnostics); i++)
        report_warning(maker->loader->diagnostics, maker->file.where,
                       "a texture of \"%s\" is left out: %s", path_file_name(maker->file.path),
                       diagnostics_get(lenient.diagnostics, i).message);
    diagnostics_destroy(lenient.diagnostics);
    return image;
}

// The picture, or plain white, with `mask` as its alpha.
static const Image *with_opacity_map(const MaterialMaker *maker, const Image *picture,
                                     const Image *mask) {
    if (!mask || mask == picture)
        return picture;
    int width = (picture ? picture : mask)->width, height = (picture ? picture : mask)->height;
    uint8_t *pixels = NEW(uint8_t, (size_t)4 * width * height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        for (size_t channel = 0; channel < 3; channel++)
            pixels[4 * i + channel] = picture ? picture->pixels[4 * i + channel] : 255;
        pixels[4 * i + 3] = image_mask_value(mask, (int)(i % width * mask->width / width),
                                             (int)(i / width * mask->height / height));
    }
    FileName name = {arena_format(maker->arena, "%s#%s+%s", maker->file.path,
                                  picture ? picture->name : "", mask->name),
                     maker->file.where};
    const Image *masked = image_from_pixels(maker->loader, name, width, height, pixels);
    free(pixels);
    return masked;
}

// Leaves and fences are clear or solid but for their edges. Cut out, they need no sorting.
static bool looks_cut_out(const Image *image) {
    size_t clear = 0, partial = 0;
    for (size_t i = 0; image->has_alpha && i < (size_t)image->width * image->height; i++) {
        uint8_t alpha = image->pixels[4 * i + 3];
        clear += alpha < 16;
        partial += alpha >= 16 && alpha < 240;
    }
    return 3 * partial < clear;
}

static Texture *make_texture(const MaterialMaker *maker, const MaterialRecord *record) {
    const Image *image = with_opacity_map(maker, load_image(maker, &record->texture),
                                          load_image(maker, &record->opacity_map));
    if (!image)
        return NULL;
    Texture *texture = ARENA_NEW(maker->arena, Texture, 1);
    *texture = (Texture){
        .file = {image->name, maker->file.where},
        .wrap = {MIN(record->texture.wrap[0], WRAP_MIRROR),
                 MIN(record->texture.wrap[1], WRAP_MIRROR)},
        .filter = MIN(record->texture.filter, FILTER_NEAREST),
        .image = image,
    };
    return texture;
}

static vec3s clamp_color(vec3s color) {
    return VEC3(clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1));
}

const Material *material_from_record(const MaterialMaker *maker, const MaterialRecord *record) {
    Material *material = ARENA_NEW(maker->arena, Material, 1);
    *material = material_default();
    if (record->name[0])
        material->node.name = arena_format(maker->arena, "%.*s", NAME_SIZE, record->name);
    material->shading = record->is_unlit ? SHADING_UNLIT : SHADING_PHONG;
    material->color = clamp_color(record->color);
    material->specular = clamp_color(record->specular);
    material->emissive = clamp_color(record->emissive);
    material->shininess = clamp(record->shininess, 1, 1000);
    material->opacity = clamp(record->opacity, 0, 1);
    material->two_sided = record->is_two_sided;
    material->texture = make_texture(maker, record);
    material->ignores_alpha = record->alpha_mode == ALPHA_IGNORED;
    if (record->alpha_mode == ALPHA_CUT_OUT)
        material->cutoff = clamp(record->cutoff, 0, 2);
    if (record->alpha_mode == ALPHA_BY_TEXTURE && material->opacity == 1 && material->texture &&
        looks_cut_out(material->texture->image))
        material->cutoff = 0.5f;
    return material;
}
