// Each format's idea of a material, as the engine's.
#include "asset/import/reader.h"
#include "base/color.h"

#include <assimp/GltfMaterial.h>
#include <assimp/ObjMaterial.h>
#include <stdio.h>

enum { GLTF_NEAREST = 9728, GLTF_LINEAR = 9729 };

typedef const struct aiMaterial *Source;

// Assimp's names for keys are macros that fill in `key`, `type` and `index` together.
static float number_or(Source source, const char *key, unsigned type, unsigned index,
                       float fallback) {
    float value;
    bool found = aiGetMaterialFloatArray(source, key, type, index, &value, &(unsigned){1}) ==
                 aiReturn_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static int integer_of(Source source, const char *key, unsigned type, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(source, key, type, index, &value, NULL);
    return value;
}

static struct aiString text_of(Source source, const char *key, unsigned type, unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(source, key, type, index, &text);
    return text;
}

static struct aiColor4D color_or(Source source, const char *key, unsigned type, unsigned index,
                                 float grey) {
    struct aiColor4D color = {grey, grey, grey, 1};
    aiGetMaterialColor(source, key, type, index, &color);
    return color;
}

// The older formats hold colours as they were picked on screen.
vec3s reader_linear_color(const Reader *reader, struct aiColor4D color) {
    vec3s linear = VEC3(clamp(color.r, 0, 1), clamp(color.g, 0, 1), clamp(color.b, 0, 1));
    for (int i = 0; i < 3 && reader->format != FORMAT_GLTF; i++)
        linear.raw[i] = srgb_to_linear(linear.raw[i]);
    return linear;
}

static bool has_texture(Source source, enum aiTextureType type) {
    return text_of(source, AI_MATKEY_TEXTURE(type, 0)).length > 0;
}

static bool is_gltf2(Source source) {
    return text_of(source, AI_MATKEY_GLTF_ALPHAMODE).length > 0;
}

void reader_send_images(Reader *reader) {
    for (unsigned i = 0; i < reader->scene->mNumTextures; i++) {
        const struct aiTexture *texture = reader->scene->mTextures[i];
        size_t texel_count = (size_t)texture->mWidth * texture->mHeight;
        for (struct aiTexel *texel = texture->pcData; texel_count-- > 0; texel++)
            *texel = (struct aiTexel){texel->r, texel->g, texel->b, texel->a}; // it was BGRA
        ImageRecord image = {texture->mWidth, texture->mHeight,
                             texture->mWidth * MAX(4 * (uint64_t)texture->mHeight, 1)};
        SEND(reader, RECORD_IMAGE, {&image, sizeof image}, {texture->pcData, image.size});
    }
}

// glTF numbers its embedded pictures; FBX refers to them by the name that the file once had.
static uint32_t find_embedded(Reader *reader, const char *written) {
    if (written[0] == '*')
        return (uint32_t)strtoul(written + 1, NULL, 10);
    const char *wanted = path_resolve(&reader->arena, "", written);
    uint32_t found = NO_INDEX;
    for (uint32_t i = 0; i < reader->scene->mNumTextures && reader->format != FORMAT_GLTF; i++) {
        const char *name =
            path_resolve(&reader->arena, "", reader->scene->mTextures[i]->mFilename.data);
        if (strcmp(name, wanted) == 0)
            return i;
        if (strcmp(path_file_name(name), path_file_name(wanted)) == 0)
            found = i;
    }
    return found;
}

static Wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror)
        return WRAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : WRAP_CLAMP;
}

static Filter filter_of(Source source, enum aiTextureType type) {
    if (integer_of(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST)
        return FILTER_NEAREST;
    int shrinking = integer_of(source, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(type, 0));
    return shrinking == GLTF_NEAREST || shrinking == GLTF_LINEAR ? FILTER_LINEAR : FILTER_TRILINEAR;
}

// An MD2 file rarely names a skin that can be read; its picture is beside it, named alike.
static const char *find_skin(Reader *reader) {
    const char *name = path_file_name(reader->path), *found = NULL;
    const char *const endings[] = {"png", "jpg", "tga", "bmp"};
    for (size_t i = 0; i < COUNT_OF(endings) && !found; i++)
        found = reader_find(reader, arena_format(&reader->arena, "%.*s%s", (int)strlen(name) - 3,
                                                 name, endings[i]));
    return found;
}

static TextureRecord read_texture(Reader *reader, Source source, enum aiTextureType type) {
    TextureRecord texture = {
        .image = NO_INDEX,
        .wrap = {wrap_of(integer_of(source, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                 wrap_of(integer_of(source, AI_MATKEY_MAPPINGMODE_V(type, 0)))},
        .filter = filter_of(source, type),
    };
    struct aiString written = text_of(source, AI_MATKEY_TEXTURE(type, 0));
    if (written.length == 0 || (texture.image = find_embedded(reader, written.data)) != NO_INDEX)
        return texture;
    const char *path = reader_find(reader, written.data);
    if (!path && reader->format == FORMAT_MD2)
        path = find_skin(reader);
    if (path)
        snprintf(texture.path, sizeof texture.path, "%s", path);
    else if (written.data[0] != '$') // Assimp's stand-in for no name
        reader_report(reader, false, "cannot find the texture \"%s\" of \"%s\"", written.data,
                      reader->path);
    return texture;
}

// KHR_texture_transform, for coordinates that start at the bottom. Assimp restates the offset for a
// turn about the texture's middle, which only holds for even scales, so that is undone first.
static mat3s gltf_uv_transform(Source source, enum aiTextureType type) {
    float stated[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), stated, &(unsigned){5});
    float scale_u = stated[2], scale_v = stated[3];
    float cosine = cosf(-stated[4]), sine = sinf(-stated[4]);
    float offset_u = stated[0] - scale_u / 2 * (1 - cosine + sine);
    float offset_v = scale_v / 2 * (sine + cosine - 1) + 1 - scale_v - stated[1];
    return (mat3s){.col = {VEC3(cosine * scale_u, sine * scale_u, 0),
                           VEC3(-sine * scale_v, cosine * scale_v, 0),
                           VEC3(offset_u + sine * scale_v, 1 - offset_v - cosine * scale_v, 1)}};
}

// The mesh's coordinates have the main texture's transform in them, so a map that shares them
// undoes that. There is room for one more set, which stays as it is.
static TextureRecord read_map(Reader *reader, Source source, enum aiTextureType type,
                              MaterialUse *use) {
    TextureRecord map = read_texture(reader, source, type);
    if (!is_gltf2(source) || !has_texture(source, type))
        return map;
    unsigned set = (unsigned)integer_of(source, AI_MATKEY_UVWSRC(type, 0));
    map.transform = gltf_uv_transform(source, type);
    bool lies_alike = set == use->uv_set;
    for (int column = 0; column < 3; column++)
        lies_alike &= glms_vec3_eqv(map.transform.col[column], use->uv_transform.col[column]);
    map.is_placed = !lies_alike;
    if (lies_alike)
        return map;
    map.uses_second_uvs = set != use->uv_set || glms_mat3_det(use->uv_transform) == 0;
    if (!map.uses_second_uvs)
        map.transform = glms_mat3_mul(map.transform, glms_mat3_inv(use->uv_transform));
    else if (!use->has_second_uvs)
        use->has_second_uvs = true, use->second_uv_set = set;
    else if (set != use->second_uv_set)
        reader_report(reader, false,
                      "a material of \"%s\" uses more than two sets of texture coordinates; one of "
                      "its maps is misplaced",
                      reader->path);
    return map;
}

static void read_gltf_maps(Reader *reader, Source source, MaterialRecord *material,
                           MaterialUse *use) {
    material->normal_map = read_map(reader, source, aiTextureType_NORMALS, use);
    material->normal_scale =
        number_or(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    material->occlusion_map = read_map(reader, source, aiTextureType_LIGHTMAP, use);
    // Assimp 5.2 does not store it under the key that its header gives.
    material->occlusion_strength =
        number_or(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0),
                  number_or(source, "$tex.file.strength", aiTextureType_LIGHTMAP, 0, 1));
    float glossiness = number_or(source, AI_MATKEY_GLOSSINESS_FACTOR, NAN);
    if (is_given(glossiness)) { // the older model; a map would have scaled its factor down
        material->roughness =
            1 - glossiness * (has_texture(source, aiTextureType_SPECULAR) ? 0.5f : 1);
        return;
    }
    material->metallic = number_or(source, AI_MATKEY_METALLIC_FACTOR, 1);
    material->roughness = number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    material->metallic_roughness_map = read_map(reader, source, aiTextureType_UNKNOWN, use);
}

static void read_gltf_surface(Source source, MaterialRecord *material) {
    struct aiString mode = text_of(source, AI_MATKEY_GLTF_ALPHAMODE);
    material->alpha_mode = strcmp(mode.data, "BLEND") == 0  ? ALPHA_BLENDED
                           : strcmp(mode.data, "MASK") == 0 ? ALPHA_CUT_OUT
                                                            : ALPHA_IGNORED;
    material->cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
    if (material->alpha_mode != ALPHA_IGNORED)
        material->opacity = color_or(source, AI_MATKEY_COLOR_DIFFUSE, 1).a;
    float transmission = number_or(source, AI_MATKEY_TRANSMISSION_FACTOR, 0);
    if (transmission > 0 && !has_texture(source, aiTextureType_TRANSMISSION)) {
        material->alpha_mode = ALPHA_BLENDED;
        material->opacity *= 1 - 0.75f * transmission;
    }
    struct aiColor4D light = color_or(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    material->emissive_intensity = larger(larger(light.r, light.g), larger(light.b, 1));
    material->emissive =
        glms_vec3_divs(VEC3(light.r, light.g, light.b), material->emissive_intensity);
    material->is_pbr = true;
}

static bool is_found(const TextureRecord *texture) {
    return texture->path[0] || texture->image != NO_INDEX;
}

// Exporters often leave a colour black when a map takes its place.
static vec3s mapped_color(const Reader *reader, struct aiColor4D written,
                          const TextureRecord *map) {
    vec3s color = reader_linear_color(reader, written);
    return is_found(map) && glms_vec3_max(color) == 0 ? VEC3(1, 1, 1) : color;
}

static void read_classic_surface(Reader *reader, Source source, MaterialRecord *material) {
    material->alpha_mode = ALPHA_BY_TEXTURE;
    // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
    float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    material->opacity = opacity > 0 ? opacity : 1;
    bool has_normals = has_texture(source, aiTextureType_NORMALS);
    material->normal_map =
        read_texture(reader, source, has_normals ? aiTextureType_NORMALS : aiTextureType_HEIGHT);
    float scale = number_or(source, AI_MATKEY_OBJ_BUMPMULT_HEIGHT(0),
                            number_or(source, AI_MATKEY_BUMPSCALING, 1));
    material->normal_scale = has_normals || scale == 0 ? 1 : scale;
    material->emissive = mapped_color(reader, color_or(source, AI_MATKEY_COLOR_EMISSIVE, 0),
                                      &material->emissive_map);
    // With an exponent below 1, a highlight would flood the whole surface.
    float shininess = number_or(source, AI_MATKEY_SHININESS, 0);
    if (shininess < 1)
        return;
    material->specular_map = read_texture(reader, source, aiTextureType_SPECULAR);
    material->shininess = clamp(shininess, 4, 1000);
    material->specular =
        glms_vec3_scale(mapped_color(reader, color_or(source, AI_MATKEY_COLOR_SPECULAR, 0),
                                     &material->specular_map),
                        clamp(number_or(source, AI_MATKEY_SHININESS_STRENGTH, 1), 0, 1));
}

static enum aiTextureType main_texture_type(Source source, vec3s color) {
    if (has_texture(source, aiTextureType_DIFFUSE))
        return aiTextureType_DIFFUSE;
    // Black with an emissive picture is how exporters wrote "unlit" before there was a word for it.
    if (has_texture(source, aiTextureType_EMISSIVE) && glms_vec3_max(color) == 0 &&
        !is_gltf2(source))
        return aiTextureType_EMISSIVE;
    return aiTextureType_BASE_COLOR;
}

static MaterialUse send_material(Reader *reader, Source source, uint32_t record) {
    const TextureRecord none = {.image = NO_INDEX};
    MaterialRecord material = {
        .color = reader_linear_color(reader, color_or(source, AI_MATKEY_COLOR_DIFFUSE, 0.8f)),
        .shininess = 32,
        .opacity = 1,
        .roughness = 0.5f,
        .emissive_intensity = 1,
        .specular_map = none,
        .metallic_roughness_map = none,
        .occlusion_map = none,
        .is_two_sided = integer_of(source, AI_MATKEY_TWOSIDED) != 0,
    };
    snprintf(material.name, NAME_SIZE, "%.*s", NAME_SIZE - 1, text_of(source, AI_MATKEY_NAME).data);
    enum aiTextureType type = main_texture_type(source, material.color);
    material.texture = read_texture(reader, source, type);
    material.opacity_map = read_texture(reader, source, aiTextureType_OPACITY);
    material.is_unlit =
        type == aiTextureType_EMISSIVE ||
        (is_gltf2(source) && integer_of(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit);
    // Only in glTF does the colour tint a texture; elsewhere the texture takes its place.
    if (is_found(&material.texture) && !is_gltf2(source))
        material.color = VEC3(1, 1, 1);
    MaterialUse use = {
        .record = record,
        .uv_set = (unsigned)integer_of(source, AI_MATKEY_UVWSRC(type, 0)),
        .uv_transform = is_gltf2(source) ? gltf_uv_transform(source, type) : glms_mat3_identity(),
    };
    material.emissive_map =
        material.is_unlit ? none : read_map(reader, source, aiTextureType_EMISSIVE, &use);
    if (is_gltf2(source)) {
        read_gltf_surface(source, &material);
        read_gltf_maps(reader, source, &material, &use);
    } else {
        read_classic_surface(reader, source, &material);
    }
    // Without its map, which is mostly black, the emissive colour would flood the surface.
    if (has_texture(source, aiTextureType_EMISSIVE) && !is_found(&material.emissive_map))
        material.emissive = VEC3(0, 0, 0);
    SEND(reader, RECORD_MATERIAL, {&material, sizeof material});
    return use;
}

static bool is_made_up(const Reader *reader, unsigned index) {
    Source source = reader->scene->mMaterials[index];
    if (is_gltf2(source))
        return index + 1 == reader->scene->mNumMaterials;
    if (has_texture(source, aiTextureType_DIFFUSE))
        return false;
    return reader->format == FORMAT_PLY || reader->format == FORMAT_STL ||
           strcmp(text_of(source, AI_MATKEY_NAME).data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

MaterialUse *reader_send_materials(Reader *reader) {
    const struct aiScene *scene = reader->scene;
    MaterialUse *uses = ARENA_NEW(&reader->arena, MaterialUse, scene->mNumMaterials);
    bool *is_used = ARENA_NEW(&reader->arena, bool, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mMaterialIndex < scene->mNumMaterials)
            is_used[scene->mMeshes[i]->mMaterialIndex] = true;
    uint32_t sent = 0;
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        uses[i] = is_used[i] && !is_made_up(reader, i)
                      ? send_material(reader, scene->mMaterials[i], sent++)
                      : (MaterialUse){.record = NO_INDEX, .uv_transform = glms_mat3_identity()};
    return uses;
}
