#include "asset/import/materials.h"

#include "asset/image.h"
#include "base/map.h"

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
    diagnostics_set_root(lenient.diagnostics, diagnostics_root(maker->loader->diagnostics));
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
    for (size_t i = 0; i < diagnostics_file_count(lenient.diagnostics); i++)
        diagnostics_note_file(maker->loader->diagnostics, diagnostics_file(lenient.diagnostics, i));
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

static Texture *make_texture(const MaterialMaker *maker, const TextureRecord *record,
                             const Image *image) {
    if (!image)
        return NULL;
    Texture *texture = ARENA_NEW(maker->arena, Texture, 1);
    *texture = (Texture){
        .node.where = maker->file.where,
        .wrap = {MIN(record->wrap[0], WRAP_MIRROR), MIN(record->wrap[1], WRAP_MIRROR)},
        .filter = MIN(record->filter, FILTER_NEAREST),
        .image = image,
    };
    MapPlacement placement = {record->uses_second_uvs, record->transform};
    if (record->is_placed)
        texture->placement = arena_copy(maker->arena, &placement, sizeof placement);
    return texture;
}

static Texture *make_map(const MaterialMaker *maker, const TextureRecord *record) {
    return make_texture(maker, record, load_image(maker, record));
}

// The older formats keep both heights and normals under the name of either.
static bool looks_like_normals(const Image *image) {
    int64_t blueness = 0, count = (int64_t)image->width * image->height;
    for (const uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4)
        blueness += 2 * pixel[2] - pixel[0] - pixel[1];
    return blueness > 100 * count;
}

static void add_maps(const MaterialMaker *maker, const MaterialRecord *record, Material *material) {
    material->texture = make_texture(maker, &record->texture,
                                     with_opacity_map(maker, load_image(maker, &record->texture),
                                                      load_image(maker, &record->opacity_map)));
    Texture *relief = make_map(maker, &record->normal_map);
    if (relief && (record->is_pbr || looks_like_normals(relief->image)))
        material->normal_map = relief;
    else
        material->bump_map = relief;
    material->normal_scale = material->bump_scale = clamp(record->normal_scale, -1000, 1000);
    material->specular_map = make_map(maker, &record->specular_map);
    material->emissive_map = make_map(maker, &record->emissive_map);
    if (!material->emissive_map &&
        (record->emissive_map.path[0] || record->emissive_map.image != NO_INDEX))
        material->emissive = VEC3(0, 0, 0); // it would flood the surface
    material->metallic_map = material->roughness_map =
        make_map(maker, &record->metallic_roughness_map);
    material->occlusion_map = make_map(maker, &record->occlusion_map);
    material->occlusion_strength = clamp(record->occlusion_strength, 0, 1);
}

static vec3s clamp_color(vec3s color) {
    return VEC3(clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1));
}

const Material *material_from_record(const MaterialMaker *maker, const MaterialRecord *record) {
    Material *material = ARENA_NEW(maker->arena, Material, 1);
    *material = material_default();
    if (record->name[0])
        material->node.name = arena_format(maker->arena, "%.*s", NAME_SIZE, record->name);
    material->shading = record->is_unlit ? SHADING_UNLIT
                        : record->is_pbr ? SHADING_PBR
                                         : SHADING_PHONG;
    material->color = clamp_color(record->color);
    material->specular = clamp_color(record->specular);
    material->emissive = clamp_color(record->emissive);
    material->shininess = clamp(record->shininess, 1, 1000);
    material->emissive_intensity = clamp(record->emissive_intensity, 0, 1e9f);
    material->metallic = clamp(record->metallic, 0, 1);
    material->roughness = clamp(record->roughness, 0, 1);
    material->opacity = clamp(record->opacity, 0, 1);
    material->two_sided = record->is_two_sided;
    add_maps(maker, record, material);
    material->ignores_alpha = record->alpha_mode == ALPHA_IGNORED;
    if (record->alpha_mode == ALPHA_CUT_OUT)
        material->cutoff = clamp(record->cutoff, 0, 2);
    if (record->alpha_mode == ALPHA_BY_TEXTURE && material->opacity == 1 && material->texture &&
        looks_cut_out(material->texture->image))
        material->cutoff = 0.5f;
    return material;
}
