#include "support/gltf.h"

#include "base/file.h"
#include "base/text.h"
#include "support/check.h"

#include <string.h>

enum { CORNERS = 6 };

typedef struct {
    float position[3], uv[2], other_uv[2];
    uint8_t joints[4];
    float weights[4];
} GltfVertex;

static void write_buffer(const char *name) {
    struct {
        GltfVertex vertices[CORNERS];
        float matrix[16];
    } buffer = {.matrix = {[0] = 1, [5] = 1, [10] = 1, [13] = -2, [15] = 1}};
    for (int i = 0; i < CORNERS; i++) {
        float x = "011010"[i] == '1', y = "001011"[i] == '1';
        buffer.vertices[i] = (GltfVertex){{x, y, 0}, {x, 1 - y}, {0.25f, 0.25f}, {0}, {1}};
    }
    Arena arena = {0};
    scratch_file(path_resolve(&arena, name, "a square.bin"), &buffer, sizeof buffer);
    arena_free(&arena);
}

const char *scratch_gltf(const char *name, const char *members) {
    write_buffer(name);
    Text text = {0};
    text_append(&text, "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
                       " 'buffers': [{'uri': 'a%%20square.bin', 'byteLength': 352}],"
                       " 'bufferViews': [{'buffer': 0, 'byteLength': 288, 'byteStride': 48},"
                       " {'buffer': 0, 'byteOffset': 288, 'byteLength': 64}],"
                       " 'accessors': [");
    const char *const layouts[] = {"'VEC3', 'componentType': 5126, 'byteOffset': 0",
                                   "'VEC2', 'componentType': 5126, 'byteOffset': 12",
                                   "'VEC2', 'componentType': 5126, 'byteOffset': 20",
                                   "'VEC4', 'componentType': 5121, 'byteOffset': 28",
                                   "'VEC4', 'componentType': 5126, 'byteOffset': 32"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        text_append(&text, "{'bufferView': 0, 'count': 6, 'type': %s},", layouts[i]);
    text_append(&text, "{'bufferView': 1, 'count': 1, 'type': 'MAT4', 'componentType': 5126}], %s}",
                members);
    for (char *quote = text.items; (quote = strchr(quote, '\''));)
        *quote = '"';
    const char *path = scratch_text(name, text.items);
    ARRAY_FREE(text);
    return path;
}
