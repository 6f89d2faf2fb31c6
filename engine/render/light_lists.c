#include "render/light_lists.h"

#include "gpu/objects.h"

#include <string.h>

// llvmpipe ends a shader's loops after 65,535 turns in all, so with more lights than this each
// turn takes two.
enum { MOST_LIGHTS_ONE_BY_ONE = 60000 };
enum { MOST_LIST_ENTRIES = 1 << 19 };

// An array that shaders read through a buffer texture.
typedef struct {
    GLuint buffer, texture;
    TextureSlot slot;
    size_t capacity;
} TexelBuffer;

struct LightLists {
    size_t light_count, texels_per_lamp;
    TexelBuffer firsts, entries;
};

static TexelBuffer new_texel_buffer(TextureSlot slot, GLenum format, const char *label) {
    TexelBuffer texels = {.buffer = gpu_new_buffer(GL_TEXTURE_BUFFER, label), .slot = slot};
    glGenTextures(1, &texels.texture);
    gpu_bind_texture(slot, GL_TEXTURE_BUFFER, texels.texture);
    gpu_label(GL_TEXTURE, texels.texture, label);
    glTexBuffer(GL_TEXTURE_BUFFER, format, texels.buffer);
    return texels;
}

// Binds it, and maps `size` bytes for new contents. It only ever grows, so that the driver reuses
// its memory. NULL goes with an OpenGL error, which the end of the frame reports.
static void *map_texels(TexelBuffer *texels, size_t size) {
    gpu_bind_texture(texels->slot, GL_TEXTURE_BUFFER, texels->texture);
    glBindBuffer(GL_TEXTURE_BUFFER, texels->buffer);
    if (size > texels->capacity) {
        texels->capacity = size + size / 4;
        gpu_stream(GL_TEXTURE_BUFFER, texels->buffer, NULL, texels->capacity);
    }
    return glMapBufferRange(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)size,
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
}

static void delete_texel_buffer(TexelBuffer texels) {
    glDeleteTextures(1, &texels.texture);
    glDeleteBuffers(1, &texels.buffer);
}

LightLists *light_lists_create(size_t light_count, bool has_cones, bool has_clusters) {
    LightLists *lists = NEW(LightLists, 1);
    lists->light_count = light_count;
    lists->texels_per_lamp = has_cones ? 3 : 2;
    if (has_clusters)
        lists->firsts = new_texel_buffer(SLOT_LIGHT_CLUSTERS, GL_R32I, "light clusters");
    lists->entries = new_texel_buffer(SLOT_LIGHT_LISTS, GL_RGBA32F, "light lists");
    return lists;
}

void light_lists_destroy(LightLists *lists) {
    if (!lists)
        return;
    delete_texel_buffer(lists->firsts);
    delete_texel_buffer(lists->entries);
    free(lists);
}

// Real drivers allow hundreds of times what OpenGL 3.3 promises, and more than is worth using.
size_t light_lists_room(const LightLists *lists) {
    GLint most_texels;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    size_t room = MIN((size_t)most_texels / lists->texels_per_lamp, MOST_LIST_ENTRIES);
    return room - MIN(lists->light_count, room / 2);
}

static void upload_firsts(LightLists *lists, const LightClusters *clusters) {
    size_t size = clusters->firsts.count * sizeof(uint32_t);
    void *texels = map_texels(&lists->firsts, size);
    if (!texels)
        return;
    memcpy(texels, clusters->firsts.items, size);
    glUnmapBuffer(GL_TEXTURE_BUFFER);
}

static vec4s *write_lamp(vec4s *texels, size_t count, const Lamp *lamp, bool last) {
    texels[0] = glms_vec4(lamp->position, last ? -lamp->fading : lamp->fading);
    texels[1] = lamp->radiance;
    if (count > 2)
        texels[2] = lamp->cone;
    return texels + count;
}

static vec4s *write_list(vec4s *texels, size_t count, Lamps lamps) {
    for (size_t i = 0; i < lamps.count; i++)
        texels = write_lamp(texels, count, &lamps.items[i], i + 1 == lamps.count);
    return texels;
}

// Lists hold the lamps themselves, since an index would cost the shader one more fetch for each.
ListStarts light_lists_upload(LightLists *lists, const LightClusters *clusters, Lamps lamps,
                              Lamps suns) {
    if (lists->firsts.texture)
        upload_firsts(lists, clusters);
    size_t size = lists->texels_per_lamp, first_sun = MAX(clusters->entries.count, 1);
    vec4s *texels =
        map_texels(&lists->entries, (first_sun + suns.count + lamps.count) * size * sizeof(vec4s));
    if (!texels)
        return (ListStarts){EMPTY_LIST, EMPTY_LIST};
    texels = write_lamp(texels, size, &(Lamp){.fading = 1}, true); // EMPTY_LIST
    for (size_t i = 1; i < clusters->entries.count; i++) {
        uint32_t entry = clusters->entries.items[i];
        texels =
            write_lamp(texels, size, &lamps.items[entry & ~LAST_IN_LIST], entry & LAST_IN_LIST);
    }
    texels = write_list(texels, size, suns);
    write_list(texels, size, lamps); // for vertices out of sight
    glUnmapBuffer(GL_TEXTURE_BUFFER);
    return (ListStarts){suns.count ? (int32_t)first_sun : EMPTY_LIST,
                        lamps.count ? (int32_t)(first_sun + suns.count) : EMPTY_LIST};
}

void light_lists_append_defines(const LightLists *lists, Text *defines) {
    text_append(defines, "#define TEXELS_PER_LAMP %zu\n#define LAMPS_PER_TURN %zu\n",
                lists->texels_per_lamp, lists->light_count / MOST_LIGHTS_ONE_BY_ONE + 1);
}
