// The part of importing that runs in the child process. It frees nothing that it need not.
#pragma once

#include "asset/import/records.h"
#include "asset/motion/motion.h"
#include "base/child.h"
#include "base/map.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <cjson/cJSON.h>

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
    bool with_motion;
    const char *root; // see root_holds
} ReadRequest;

// A file that Assimp asked for.
typedef struct {
    const char *path;
    FileContents contents;
    const char *failure; // why it has no contents
} SideFile;

typedef struct {
    Child *child;
    const char *path, *root;
    ModelFormat format;
    Arena arena;
    ARRAY(SideFile) files;
    const struct aiScene *scene;
    Map node_of_name, mesh_of_hash;
    ARRAY(Transform) node_transforms; // from each node to the model
    bool with_motion;
    Map skin_of_mesh;
    double key_count;
    const cJSON *gltf, *gltf_clips; // NULL for a file with no skin and no clip
    LIST(cJSON *) gltf_nodes;
} Reader;

typedef struct {
    const struct aiNode *node;
    uint32_t parent;
} Visit;

static inline vec3s vector_of(struct aiVector3D vector) {
    return VEC3(vector.x, vector.y, vector.z);
}

static inline Transform transform_of(const struct aiMatrix4x4 *rows) {
    return (Transform){
        {.col = {VEC3(rows->a1, rows->b1, rows->c1), VEC3(rows->a2, rows->b2, rows->c2),
                 VEC3(rows->a3, rows->b3, rows->c3)}},
        {rows->a4, rows->b4, rows->c4}};
}

// glTF asks for this. STL has facets only, and their stated normals are often wrong.
static inline bool is_faceted(const Reader *reader, const struct aiMesh *mesh) {
    return reader->format == FORMAT_STL || (reader->format == FORMAT_GLTF && !mesh->mNormals);
}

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

// The file as gltf_take_motion leaves it.
FileContents gltf_without_motion(Reader *reader, FileContents file);
// The buffer in a binary file.
FileContents gltf_binary_part(FileContents file);

// read_gltf_clips.c

// Takes the clips out of a file's JSON, and names each node by its number: Assimp finds bones by
// name, and a file's own may be missing or repeated. False, with nothing done, if nothing moves.
bool gltf_take_motion(Reader *reader, cJSON *root);
// Replaces a node's place, rotation and scale, if the file gives them apart.
void gltf_read_node_parts(const Reader *reader, const char *name, vec4s *parts);
void gltf_send_clips(Reader *reader);

// read_md2.c

// Adds the frames to the scene's mesh, as morph targets.
void md2_read_frames(Reader *reader, FileContents file);
void md2_send_clips(Reader *reader);

// read_clips.c

void reader_send_clips(Reader *reader);
void reader_send_clip(Reader *reader, const char *name);
// False after reporting that the file has too many.
bool reader_count_keys(Reader *reader, double count);
// For the last clip; nothing if it has no node or no keys.
void reader_send_channel(Reader *reader, const Channel *channel);

// read_skins.c

// Node 0 stands the model upright, and the visited ones follow.
void reader_send_nodes(Reader *reader, const Visit *visits, Transform upright);
// Its number among those; NO_INDEX if there is none of that name.
uint32_t reader_motion_node(const Reader *reader, const char *name, size_t length);
// False after reporting the limit that it passes.
bool reader_allows_skin(Reader *reader, const struct aiMesh *mesh, size_t vertex_count);
// For a mesh with bones or targets. Each vertex of its draft comes with a binding of its own, its
// number in the mesh plus one, and leaves with one of the skin's. `node` counts visits.
void reader_send_skin(Reader *reader, const struct aiMesh *mesh, size_t node, Draft *draft);
void reader_send_attachment(Reader *reader, const struct aiMesh *mesh, size_t node);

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
