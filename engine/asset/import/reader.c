#include "asset/import/reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdarg.h>
#include <stdio.h>

// What any file may use; reader_open adds to it by the size of each.
static const double BASE_SECONDS = 5;
static const size_t BASE_BYTES = (size_t)512 << 20;

void reader_send(Reader *reader, RecordKind kind, const Piece *pieces, size_t count) {
    static const uint8_t padding[RECORD_ALIGNMENT];
    RecordHeader header = {.kind = kind};
    for (size_t i = 0; i < count; i++)
        header.size += record_padded(pieces[i].size);
    child_send(reader->child, &header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        child_send(reader->child, pieces[i].bytes, pieces[i].size);
        child_send(reader->child, padding, record_padded(pieces[i].size) - pieces[i].size);
    }
}

bool reader_report(Reader *reader, bool is_error, const char *format, ...) {
    ProblemRecord problem = {.is_error = is_error};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.message, sizeof problem.message, format, arguments);
    va_end(arguments);
    SEND(reader, RECORD_PROBLEM, {&problem, sizeof problem});
    return false;
}

// Assimp tells of this only in its log.
static void watch_log(const char *message, char *reader) {
    if (strstr(message, "out-of-range indices"))
        reader_report((Reader *)reader, false,
                      "some faces of \"%s\" are left out: they name vertices that it does not have",
                      ((Reader *)reader)->path);
}

static const struct aiScene *run_assimp(Reader *reader) {
    if (reader->format == FORMAT_GLTF)
        aiAttachLogStream(&(struct aiLogStream){watch_log, (char *)reader});
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, reader->with_motion);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    unsigned steps = aiProcess_Triangulate;
    if (reader->format != FORMAT_GLTF) // whose transforms Assimp turns the wrong way
        steps |= aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
    struct aiFileIO files = reader_file_system(reader);
    return aiImportFileExWithProperties(reader->path, steps, &files, options);
}

static void report_failure(Reader *reader) {
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc"))
        reason = "it asks for far more memory than a file of its size should";
    reader_report(reader, true, "cannot read the model \"%s\": %s", reader->path,
                  *reason ? reason : "it is damaged");
}

void read_model(Child *child, const void *request) {
    const ReadRequest *wanted = request;
    Reader reader = {.child = child,
                     .path = wanted->path,
                     .root = wanted->root,
                     .format = wanted->format,
                     .with_motion = wanted->with_motion};
    child_allow(child, BASE_SECONDS, BASE_BYTES);
    SideFile file = reader_open(&reader, reader.path);
    if (file.failure) {
        reader_report(&reader, true, "%s", file.failure);
        return;
    }
    if (reader.format == FORMAT_GLTF && !gltf_check(&reader, file.contents))
        return;
    reader.scene = run_assimp(&reader);
    if (!reader.scene) {
        report_failure(&reader);
        return;
    }
    reader_report_missing_libraries(&reader);
    reader_send_images(&reader);
    if (reader.with_motion && reader.format == FORMAT_MD2)
        md2_read_frames(&reader, file.contents);
    if (!reader_send_geometry(&reader, reader_send_materials(&reader)))
        reader_report(&reader, true, "the model \"%s\" has no triangles to draw", reader.path);
    else if (reader.with_motion)
        (reader.format == FORMAT_GLTF  ? gltf_send_clips
         : reader.format == FORMAT_MD2 ? md2_send_clips
                                       : reader_send_clips)(&reader);
}
