// The files that a model refers to: finding them, and serving them to Assimp from memory.
#include "asset/import/reader.h"
#include "base/root.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

// Compressed geometry unpacks to a hundred times its size, and text formats parse slowly.
static const size_t MEMORY_PER_BYTE = 200;
static const double SECONDS_PER_BYTE = 2e-6;

static const char *existing(Reader *reader, const char *path) {
    return root_holds(reader->root, path) ? file_in_any_case(&reader->arena, path) : NULL;
}

static const char *without_uri_escapes(Arena *arena, const char *uri) {
    char *plain = arena_copy_text(arena, strncmp(uri, "file://", 7) ? uri : uri + 7), *end = plain;
    for (const char *next = plain; *next; next++) {
        if (*next == '%' && isxdigit((uint8_t)next[1]) && isxdigit((uint8_t)next[2])) {
            *end++ = (char)strtol((char[]){next[1], next[2], 0}, NULL, 16);
            next += 2;
        } else {
            *end++ = *next;
        }
    }
    *end = 0;
    return plain;
}

// A path from the author's machine is tried whole, then with fewer and fewer of its folders.
static const char *find_by_ending(Reader *reader, const char *written) {
    Arena *arena = &reader->arena;
    const char *ending = path_resolve(arena, "", written), *found;
    while (!(found = existing(reader, path_resolve(arena, reader->path, ending)))) {
        const char *slash = strchr(ending, '/');
        if (!slash)
            return existing(reader, path_resolve(arena, reader->path,
                                                 arena_format(arena, "textures/%s", ending)));
        ending = slash + 1;
    }
    return found;
}

const char *reader_find(Reader *reader, const char *written) {
    const char *found = find_by_ending(reader, written);
    return found ? found : find_by_ending(reader, without_uri_escapes(&reader->arena, written));
}

// Binary STL and glTF's buffers may start with any bytes; the other binary formats have a
// signature.
static bool may_be_text(const Reader *reader, const char *path) {
    return reader->format == FORMAT_GLTF ? text_ends_with(path, ".gltf")
                                         : reader->format != FORMAT_STL;
}

// Assimp would take a byte-order mark as part of the first word, and skip that line.
static void check_encoding(Reader *reader, SideFile *file) {
    const char *text = (const char *)file->contents.bytes;
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        file->contents = (FileContents){file->contents.bytes + 3, file->contents.size - 3};
    else if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        *file = (SideFile){file->path, .failure = arena_format(&reader->arena,
                                                               "\"%s\" is UTF-16; save it as UTF-8",
                                                               file->path)};
}

// Assimp does not count ".5" as a number in an OBJ file's vertex, and silently drops the vertex.
static FileContents with_leading_zeros(FileContents file) {
    const char *text = (const char *)file.bytes;
    if (!strstr(text, " .") && !strstr(text, "\t."))
        return file;
    FileContents mended = {.bytes = NEW(uint8_t, file.size + file.size / 2 + 1)};
    char line_start = 0;
    for (size_t i = 0; i < file.size; i++) {
        if (!line_start && !isspace(file.bytes[i]))
            line_start = text[i];
        else if (text[i] == '\n')
            line_start = 0;
        else if (line_start == 'v' && text[i] == '.' && isspace(file.bytes[i - 1]))
            mended.bytes[mended.size++] = '0';
        mended.bytes[mended.size++] = file.bytes[i];
    }
    return mended;
}

static SideFile read_side_file(Reader *reader, const char *path) {
    SideFile file = {.path = arena_copy_text(&reader->arena, path)};
    // Assimp has put the model's folder before the name that it found in the model.
    size_t folder_length = (size_t)(path_file_name(reader->path) - reader->path);
    bool is_in_folder = strncmp(path, reader->path, folder_length) == 0;
    const char *found = strcmp(path, reader->path)
                            ? reader_find(reader, is_in_folder ? path + folder_length : path)
                            : NULL;
    path = found ? found : path;
    size_t size = root_holds(reader->root, path) ? file_size(path) : 0;
    child_allow(reader->child, (double)size * SECONDS_PER_BYTE,
                MIN(size, UINT32_MAX) * MEMORY_PER_BYTE);
    FileRecord record = {.stamp = file_stamp(path)};
    if (snprintf(record.path, sizeof record.path, "%s", path) < PATH_SIZE)
        SEND(reader, RECORD_FILE, {&record, sizeof record});
    Diagnostics *diagnostics = diagnostics_create();
    diagnostics_set_root(diagnostics, reader->root);
    file.contents = file_read((FileName){.path = path}, UINT32_MAX, diagnostics);
    if (!file.contents.bytes)
        file.failure = diagnostics_get(diagnostics, 0).message;
    else if (may_be_text(reader, path))
        check_encoding(reader, &file);
    if (file.contents.bytes && reader->format == FORMAT_GLTF && strcmp(path, reader->path) == 0)
        file.contents = gltf_without_motion(reader, gltf_with_emissive_strength(file.contents));
    if (file.contents.bytes && text_ends_with(path, ".obj"))
        file.contents = with_leading_zeros(file.contents);
    return file;
}

SideFile reader_open(Reader *reader, const char *path) {
    FOR_EACH (file, reader->files)
        if (strcmp(file->path, path) == 0)
            return *file;
    SideFile file = read_side_file(reader, path);
    ARRAY_PUSH(reader->files, file);
    return file;
}

// Assimp guesses at further names when a library is missing, so only the first says anything.
void reader_report_missing_libraries(Reader *reader) {
    const char *failure = NULL;
    FOR_EACH (file, reader->files) {
        if (!text_ends_with(file->path, ".mtl") && !text_ends_with(file->path, ".material"))
            continue;
        if (!file->failure && reader->format == FORMAT_OGRE)
            return;
        failure = failure ? failure : file->failure;
    }
    if (failure)
        reader_report(reader, false, "materials of \"%s\" are missing: %s",
                      path_file_name(reader->path), failure);
}

typedef struct {
    struct aiFile file; // first, so that Assimp's pointer is also this one
    FileContents contents;
    size_t offset;
} Stream;

static size_t stream_read(struct aiFile *file, char *into, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    count = size ? MIN(count, (stream->contents.size - stream->offset) / size) : 0;
    memcpy(into, stream->contents.bytes + stream->offset, size * count);
    stream->offset += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->offset;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->contents.size;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream_tell(file) : stream_size(file);
    if (offset > stream_size(file))
        return aiReturn_FAILURE;
    ((Stream *)file)->offset = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *stream_open(struct aiFileIO *system, const char *path, const char *mode) {
    Reader *reader = (Reader *)system->UserData;
    FileContents contents = reader_open(reader, path).contents;
    if (!contents.bytes || mode[0] != 'r')
        return NULL;
    Stream *stream = ARENA_NEW(&reader->arena, Stream, 1);
    stream->file = (struct aiFile){.ReadProc = stream_read,
                                   .TellProc = stream_tell,
                                   .FileSizeProc = stream_size,
                                   .SeekProc = stream_seek};
    stream->contents = contents;
    return &stream->file;
}

static void stream_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system, (void)file;
}

struct aiFileIO reader_file_system(Reader *reader) {
    return (struct aiFileIO){stream_open, stream_close, (aiUserData)reader};
}
