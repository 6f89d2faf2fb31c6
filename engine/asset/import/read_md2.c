// A Quake II model is a run of whole frames, of which Assimp reads one at a time. Each becomes a
// morph target, and frames named "run1", "run2" and so on become the clip "run".
#include "asset/import/motion_records.h"
#include "asset/import/reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <ctype.h>

// Places in the header, in words of four bytes; and of the name in a frame, in bytes.
enum { FRAME_SIZE_WORD = 4, FRAME_COUNT_WORD = 10, FRAMES_WORD = 14, HEADER_WORDS = 17 };
enum { NAME_OFFSET = 24, NAME_LENGTH = 16 };
static const float FRAMES_PER_SECOND = 10;

void md2_read_frames(Reader *reader, FileContents file) {
    uint32_t header[HEADER_WORDS] = {0};
    memcpy(header, file.bytes, MIN(sizeof header, file.size));
    uint32_t count = header[FRAME_COUNT_WORD];
    if (count < 2 || reader->scene->mNumMeshes != 1)
        return;
    struct aiMesh *mesh = reader->scene->mMeshes[0];
    mesh->mNumAnimMeshes = count;
    bool is_allowed = reader_allows_skin(reader, mesh, mesh->mNumVertices);
    mesh->mNumAnimMeshes = 0;
    if (!is_allowed)
        return;
    mesh->mAnimMeshes = ARENA_NEW(&reader->arena, struct aiAnimMesh *, count);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    struct aiFileIO files = reader_file_system(reader);
    for (uint32_t i = 0; i < count; i++) {
        aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_MD2_KEYFRAME, (int)i);
        const struct aiScene *frame =
            aiImportFileExWithProperties(reader->path, 0, &files, options);
        if (!frame || frame->mNumMeshes != 1)
            return;
        struct aiAnimMesh *target = ARENA_NEW(&reader->arena, struct aiAnimMesh, 1);
        target->mNumVertices = frame->mMeshes[0]->mNumVertices;
        target->mVertices = frame->mMeshes[0]->mVertices;
        target->mNormals = frame->mMeshes[0]->mNormals;
        size_t name = header[FRAMES_WORD] + (size_t)i * header[FRAME_SIZE_WORD] + NAME_OFFSET;
        if (name + NAME_LENGTH <= file.size)
            memcpy(target->mName.data, file.bytes + name, NAME_LENGTH);
        // Two digits and any zeros before them count the frames: "pain204" is of "pain2".
        char *text = target->mName.data, *end = text + strlen(text);
        for (int digits = 0;
             end > text && (digits < 2 ? isdigit((uint8_t)end[-1]) : end[-1] == '0'); digits++)
            *--end = 0;
        mesh->mAnimMeshes[mesh->mNumAnimMeshes++] = target;
    }
}

// Each frame fades in as the one before fades out, and the last leads back to the first.
static void send_run(Reader *reader, uint32_t node, uint32_t first, uint32_t count) {
    const vec4s weights[] = {VEC4(0, 0, 0, 0), VEC4(1, 0, 0, 0), VEC4(0, 0, 0, 0)};
    for (uint32_t i = 0; i <= count; i++) {
        float times[3];
        for (int key = 0; key < 3; key++)
            times[key] = ((float)i + (float)key - 1) / FRAMES_PER_SECOND;
        ChannelHeader header = {node, first + i % count, MOVES_WEIGHT, BLEND_KEYS_LINEAR,
                                i < count ? 3 : 2};
        reader_send_channel(reader, &(Channel){header, times, weights});
    }
}

void md2_send_clips(Reader *reader) {
    const struct aiMesh *mesh = reader->scene->mMeshes[0];
    const struct aiString *root = &reader->scene->mRootNode->mName;
    uint32_t node = reader_motion_node(reader, root->data, root->length);
    for (uint32_t first = 0, end = 0; first < mesh->mNumAnimMeshes; first = end) {
        const char *name = mesh->mAnimMeshes[first]->mName.data;
        while (end < mesh->mNumAnimMeshes && strcmp(mesh->mAnimMeshes[end]->mName.data, name) == 0)
            end++;
        reader_send_clip(reader, name);
        send_run(reader, node, first, end - first);
    }
}
