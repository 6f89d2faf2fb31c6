// The part of importing that runs in the child process. It frees nothing that it need not.
#pragma once

#include "asset/child.h"
#include "asset/import/records.h"
#include "base/map.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

typedef enum {
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_FBX,
    FORMAT_PLY,
    FORMAT_STL,
    FORMAT_COLLADA,
    FORMAT_3DS,
    FORMAT_MD2,
    FORMAT_OGRE,
} ModelFormat;

typedef struct {
    const char *path;
    ModelFormat format;
} ReadRequest;

// A file that Assimp asked for.
typedef struct {
    const char *path;
    FileContents contents;
    const char *failure; // why it has no contents
} SideFile;

typedef struct {
    Child *child;
    const char *path;
    ModelFormat format;
    Arena arena;
    ARRAY(SideFile) files;
    const struct aiScene *scene;
    Map node_of_name, mesh_of_hash;
    ARRAY(Transform) node_transforms; // from each node to the model
} Reader;

// A ChildJob, for a ReadRequest.
void read_model(Child *child, const void *request);

typedef struct {
    const void *bytes;
    size_t size;
} Piece;

// SEND(reader, kind, {&record, sizeof record}, {array, array_size}, ...)
#define SEND(reader, kind, ...)                                                                    \
    reader_send(reader, kind, (Piece[]){__VA_ARGS__}, COUNT_OF(((Piece[]){__VA_ARGS__})))

void reader_send(Reader *reader, RecordKind kind, const Piece *pieces, size_t count);
// Gives false.
__attribute__((format(printf, 3, 4))) bool reader_report(Reader *reader, bool is_error,
                                                         const char *format, ...);

// read_files.c

// Each file is read once, and earns the import more time and memory.
SideFile reader_open(Reader *reader, const char *path);
struct aiFileIO reader_file_system(Reader *reader);
// Where the file that the model calls `written` is on this machine, or NULL.
const char *reader_find(Reader *reader, const char *written);
void reader_report_missing_libraries(Reader *reader);

// read_gltf.c

// False after reporting what Assimp would get wrong.
bool gltf_check(Reader *reader, FileContents file);
// The file with each material's emissive strength, which Assimp loses, multiplied into its factor.
FileContents gltf_with_emissive_strength(FileContents file);

// read_materials.c

// What a material asks of the meshes that use it.
typedef struct {
    uint32_t record; // NO_INDEX if the file gave no material, and Assimp made one up
    unsigned uv_set, second_uv_set;
    bool has_second_uvs;
    mat3s uv_transform;
} MaterialUse;

void reader_send_images(Reader *reader);
// One for each of the scene's materials.
MaterialUse *reader_send_materials(Reader *reader);
// From the format's own encoding.
vec3s reader_linear_color(const Reader *reader, struct aiColor4D color);

// read_meshes.c

// False if there is nothing to draw.
bool reader_send_geometry(Reader *reader, const MaterialUse *materials);
