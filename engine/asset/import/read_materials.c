// Each format's idea of a material, as the engine's.
#include "asset/import/reader.h"
#include "base/color.h"

#include <assimp/GltfMaterial.h>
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

// A Phong highlight as wide and as bright as the microfacet one. Metals keep most of their diffuse
// colour: with nothing to mirror they would be black.
static void approximate_microfacets(Source source, MaterialRecord *material) {
    float metallic = clamp(number_or(source, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    float roughness = clamp(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0, 1);
    // A map scales the factors, which are then mostly 1 and say nothing.
    if (has_texture(source, aiTextureType_METALNESS) || has_texture(source, aiTextureType_UNKNOWN))
        metallic = 0, roughness *= 0.6f;
    float spread = larger(roughness * roughness, 0.04f), peak = 1 / (4 * spread * spread);
    material->shininess = clamp(2 * peak, 2, 256);
    vec3s facing = glms_vec3_lerp(glms_vec3_broadcast(0.04f), material->color, metallic);
    float brightest = glms_vec3_max(facing);
    if (roughness < 0.9f && brightest > 0) // a duller highlight is not worth its cost
        material->specular = glms_vec3_scale(facing, smaller(peak, 1 / brightest));
    material->color = glms_vec3_scale(material->color, 1 - 0.5f * metallic * (1 - roughness));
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
    approximate_microfacets(source, material);
}

static void read_classic_surface(Reader *reader, Source source, MaterialRecord *material) {
    material->alpha_mode = ALPHA_BY_TEXTURE;
    // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
    float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    material->opacity = opacity > 0 ? opacity : 1;
    // With an exponent below 1, a highlight would flood the whole surface.
    float shininess = number_or(source, AI_MATKEY_SHININESS, 0);
    if (shininess < 1 || has_texture(source, aiTextureType_SPECULAR))
        return;
    material->shininess = clamp(shininess, 4, 1000);
    material->specular =
        glms_vec3_scale(reader_linear_color(reader, color_or(source, AI_MATKEY_COLOR_SPECULAR, 0)),
                        clamp(number_or(source, AI_MATKEY_SHININESS_STRENGTH, 1), 0, 1));
}

static enum aiTextureType main_texture_type(Source source, vec3s color) {
    if (has_texture(source, aiTextureType_DIFFUSE))
        return aiTextureType_DIFFUSE;
    // Black with an emissive picture is how exporters wrote "unlit" before there was a word for it.
    if (has_texture(source, aiTextureType_EMISSIVE) && glms_vec3_max(color) == 0)
        return aiTextureType_EMISSIVE;
    return aiTextureType_BASE_COLOR;
}

static MaterialUse send_material(Reader *reader, Source source, uint32_t record) {
    MaterialRecord material = {
        .color = reader_linear_color(reader, color_or(source, AI_MATKEY_COLOR_DIFFUSE, 0.8f)),
        .shininess = 32,
        .opacity = 1,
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
    bool is_textured = material.texture.path[0] || material.texture.image != NO_INDEX;
    if (is_textured && (!is_gltf2(source) || type == aiTextureType_EMISSIVE))
        material.color = VEC3(1, 1, 1);
    // Without its map, which is mostly black, the emissive colour would flood the surface.
    if (!has_texture(source, aiTextureType_EMISSIVE))
        material.emissive =
            reader_linear_color(reader, color_or(source, AI_MATKEY_COLOR_EMISSIVE, 0));
    if (is_gltf2(source))
        read_gltf_surface(source, &material);
    else
        read_classic_surface(reader, source, &material);
    SEND(reader, RECORD_MATERIAL, {&material, sizeof material});
    return (MaterialUse){
        .record = record,
        .uv_set = (unsigned)integer_of(source, AI_MATKEY_UVWSRC(type, 0)),
        .uv_transform = is_gltf2(source) ? gltf_uv_transform(source, type) : glms_mat3_identity(),
    };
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
