#include "asset/import/import.h"

#include "asset/import/materials.h"
#include "asset/import/motion_records.h"
#include "asset/import/reader.h"
#include "asset/simplify/simplify.h"
#include "base/text.h"

// Making a mesh's levels takes about this many times the memory of its record.
enum { WORKING_MEMORY_FACTOR = 10 };
// Lengths are squared in floats, which end at 3e38.
static const float FARTHEST_COORDINATE = 1e15f;

static const struct {
    const char *ending;
    ModelFormat format;
} FORMATS[] = {
    {".gltf", FORMAT_GLTF},     {".glb", FORMAT_GLTF}, {".obj", FORMAT_OBJ},
    {".fbx", FORMAT_FBX},       {".ply", FORMAT_PLY},  {".stl", FORMAT_STL},
    {".dae", FORMAT_COLLADA},   {".3ds", FORMAT_3DS},  {".md2", FORMAT_MD2},
    {".mesh.xml", FORMAT_OGRE},
};

typedef struct {
    MaterialMaker maker;
    ModelStore *store;
    ARRAY(const Material *) materials;
    ARRAY(Draft) drafts; // of the store's meshes; their arrays are in the child's output
    ARRAY(ModelPart) parts;
    bool is_refused;
} Receiver;

// Each of these gives false for a record that makes no sense: a file may have damaged the child.

static bool receive_problem(Receiver *receiver, Cursor *record) {
    ProblemRecord *problem = take(record, sizeof *problem);
    if (!problem)
        return false;
    make_one_line(problem->message, sizeof problem->message);
    Diagnostics *diagnostics = receiver->maker.loader->diagnostics;
    if (problem->is_error)
        report_error(diagnostics, receiver->maker.file.where, "%s", problem->message);
    else
        report_warning(diagnostics, receiver->maker.file.where, "%s", problem->message);
    receiver->is_refused |= problem->is_error != 0;
    return true;
}

static bool receive_file(Receiver *receiver, Cursor *record) {
    FileRecord *file = take(record, sizeof *file);
    if (!file)
        return false;
    file->path[PATH_SIZE - 1] = 0;
    diagnostics_note_file(receiver->maker.loader->diagnostics, (FileUse){file->path, file->stamp});
    return true;
}

static bool receive_image(Receiver *receiver, Cursor *record) {
    const ImageRecord *image = take(record, sizeof *image);
    const uint8_t *bytes = image ? take(record, image->size) : NULL;
    if (!bytes || (uint64_t)image->width * image->height > image->size / 4)
        return false;
    ARRAY_PUSH(receiver->maker.embedded, (EmbeddedImage){image, bytes});
    return true;
}

static bool receive_material(Receiver *receiver, Cursor *record) {
    const MaterialRecord *material = take(record, sizeof *material);
    if (material)
        ARRAY_PUSH(receiver->materials, material_from_record(&receiver->maker, material));
    return material;
}

static bool receive_mesh(Receiver *receiver, Cursor *record) {
    MeshRecord *mesh = take(record, sizeof *mesh);
    if (!mesh || mesh->index_count == 0 || mesh->index_count % 3 != 0)
        return false;
    Draft draft = {.has_uvs = mesh->has_uvs,
                   .has_second_uvs = mesh->has_second_uvs,
                   .has_colors = mesh->has_colors};
    draft.vertices.count = mesh->vertex_count;
    draft.vertices.items = take(record, draft.vertices.count * sizeof(DraftVertex));
    draft.indices.count = mesh->index_count;
    draft.indices.items = take(record, draft.indices.count * sizeof(uint32_t));
    if (!draft.vertices.items || !draft.indices.items)
        return false;
    FOR_EACH (index, draft.indices)
        if (*index >= draft.vertices.count)
            return false;
    mesh->name[NAME_SIZE - 1] = 0;
    const char *name = arena_format(&receiver->store->arena, "%s: %s",
                                    path_file_name(receiver->maker.file.path), mesh->name);
    ARRAY_PUSH(receiver->drafts, draft);
    ARRAY_PUSH(receiver->store->meshes, mesh_create(name));
    return true;
}

static bool receive_part(Receiver *receiver, Cursor *record) {
    const PartRecord *part = take(record, sizeof *part);
    if (!part || part->mesh >= receiver->store->meshes.count)
        return false;
    bool has_material = part->material < receiver->materials.count;
    ARRAY_PUSH(receiver->parts,
               (ModelPart){receiver->store->meshes.items[part->mesh],
                           has_material ? receiver->materials.items[part->material] : NULL,
                           .transform = part->transform});
    return true;
}

static bool receive_all(Receiver *receiver, ByteArray output) {
    bool (*const receivers[RECORD_KINDS])(Receiver *, Cursor *) = {
        [RECORD_PROBLEM] = receive_problem, [RECORD_FILE] = receive_file,
        [RECORD_IMAGE] = receive_image,     [RECORD_MATERIAL] = receive_material,
        [RECORD_MESH] = receive_mesh,       [RECORD_PART] = receive_part,
    };
    for (Cursor all = {output.items, output.count}; all.left > 0;) {
        const RecordHeader *header = take(&all, sizeof *header);
        uint8_t *body = header ? take(&all, header->size) : NULL;
        if (!body || header->kind >= RECORD_KINDS)
            return false;
        Cursor record = {body, header->size};
        if (receivers[header->kind]
                ? !receivers[header->kind](receiver, &record)
                : !motion_receive(receiver->store->motion, (RecordKind)header->kind, &record))
            return false;
    }
    return true;
}

static void build_mesh(void *context, size_t index, size_t worker) {
    (void)worker;
    Receiver *receiver = context;
    mesh_add_levels(receiver->store->meshes.items[index], &receiver->drafts.items[index],
                    receiver->maker.loader->workers);
}

static bool is_within_reach(const ModelPart *part) {
    Box box = box_transformed(part->mesh->bounds, &part->transform, (dvec3){0});
    for (int axis = 0; axis < 3; axis++)
        if (!(box.min.raw[axis] > -FARTHEST_COORDINATE && box.max.raw[axis] < FARTHEST_COORDINATE))
            return false;
    return true;
}

// NULL, or why the model cannot be used.
static const char *assemble(Receiver *receiver) {
    workers_run(receiver->maker.loader->workers, receiver->drafts.count, build_mesh, receiver);
    FOR_EACH (part, receiver->parts) {
        if (!is_within_reach(part))
            return "part of it is at no finite place";
        model_store_add_part(receiver->store, *part);
    }
    return receiver->parts.count && motion_suits(receiver->store) ? NULL : "it is damaged";
}

static const char *failure_of(ChildOutcome outcome) {
    switch (outcome) {
    case CHILD_NOT_STARTED:
        return "no process could be started to read it";
    case CHILD_CRASHED:
        return "it is damaged, or needs more memory than it may have";
    case CHILD_TOO_SLOW:
        return "it takes far longer than a file of its size should";
    case CHILD_SAID_TOO_MUCH:
        return "it needs more memory than there is";
    default:
        return NULL;
    }
}

static ModelStore *import_as(const Loader *loader, FileName file, ModelFormat format,
                             bool with_motion) {
    ModelStore *store = model_store_create();
    store->motion = with_motion ? NEW(ModelMotion, 1) : NULL;
    Receiver receiver = {.maker = {.loader = loader, .file = file, .arena = &store->arena},
                         .store = store};
    ReadRequest request = {file.path, format, with_motion, diagnostics_root(loader->diagnostics)};
    ByteArray output = {0};
    // The child names the files that it reads too, unless it crashes.
    diagnostics_note_file(loader->diagnostics, (FileUse){file.path, file_stamp(file.path)});
    const char *failure = failure_of(
        child_run(read_model, &request, memory_available() / WORKING_MEMORY_FACTOR, &output));
    if (!failure && !receive_all(&receiver, output))
        failure = "it is damaged";
    if (!failure && !receiver.is_refused)
        failure = assemble(&receiver);
    if (failure)
        report_error(loader->diagnostics, file.where, "cannot read the model \"%s\": %s", file.path,
                     failure);
    ARRAY_FREE(output);
    ARRAY_FREE(receiver.maker.embedded);
    ARRAY_FREE(receiver.materials);
    ARRAY_FREE(receiver.drafts);
    ARRAY_FREE(receiver.parts);
    if (!failure && !receiver.is_refused)
        return store;
    model_store_destroy(store);
    return NULL;
}

ModelStore *model_import(const Loader *loader, FileName file, bool with_motion) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (text_ends_with(file.path, FORMATS[i].ending))
            return import_as(loader, file, FORMATS[i].format, with_motion);
    Text endings = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        text_append(&endings, "%s%s", i ? ", " : "", FORMATS[i].ending);
    report_error(loader->diagnostics, file.where,
                 "\"%s\" is not in a supported model format; these are: %s", file.path,
                 endings.items);
    ARRAY_FREE(endings);
    return NULL;
}
