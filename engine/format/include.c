#include "format/include.h"

#include "format/syntax.h"

#include <string.h>

typedef struct {
    Document *document;
    const Table *table;
    Reader reader; // for paths
    Map files;     // by real path, so that two spellings are one file
    ARRAY(bool) is_open;
    int depth;
} Includer;

static bool report_late_include(Reader *reader, const Field *field, const cJSON *json,
                                void *member) {
    (void)member;
    return report_error(reader->diagnostics, json_place(json),
                        "\"%s\" can be given only once, and only in a file", field->key);
}

const Kind include_kind = {.description = "a path or a list of paths",
                           .read = report_late_include,
                           .schema = "{'type': ['string', 'array'], 'items': {'type': 'string'}}"};

static void move_items(cJSON *from, cJSON *to) {
    while (from->child) // keys stay with their nodes, so this serves tables too
        cJSON_AddItemToArray(to, cJSON_DetachItemViaPointer(from, from->child));
}

static bool merge(Includer *includer, cJSON *root, cJSON *included) {
    uint64_t seen = 0;
    for (cJSON *member = included->child, *next; member; member = next) {
        next = member->next;
        const Field *field = table_field(includer->table, member->string);
        uint64_t bit = field ? 1ULL << (field - includer->table->fields) : 0;
        if (seen & bit)
            return report_repeated_key(includer->document, member);
        seen |= bit;
        cJSON *own = field ? json_member(root, field->key) : NULL;
        if (!field) { // for the reader to report
            cJSON_AddItemToArray(root, cJSON_DetachItemViaPointer(included, member));
        } else if (!own) {
            json_put(root, field->key, cJSON_DetachItemViaPointer(included, member));
        } else if ((field->most || field->kind == &catalog_kind) && member->type != cJSON_NULL) {
            int expected = field->most ? cJSON_Array : cJSON_Object;
            if (own->type != expected || member->type != expected)
                return report_wrong_kind(&includer->reader, field,
                                         field->most ? "a list [...]" : field->kind->description,
                                         own->type != expected ? own : member);
            move_items(member, own);
        }
    }
    return true;
}

static cJSON *parse_file(Includer *includer, const char *path, FileContents contents);

// The file's number; one that is new is numbered `is_open.count`.
static uint32_t number_file(Includer *includer, const char *path) {
    char *real = path_real(path);
    const char *key = real ? real : path;
    uint32_t number =
        map_intern(&includer->files, key, strlen(key), (uint32_t)includer->is_open.count);
    free(real);
    return number;
}

static bool include_file(Includer *includer, cJSON *root, const cJSON *json) {
    Diagnostics *diagnostics = includer->document->diagnostics;
    static const Field field = {.key = "include", .kind = &path_kind};
    FileName file;
    if (!path_kind.read(&includer->reader, &field, json, &file) ||
        !file_check_root(file, diagnostics))
        return false;
    uint32_t number = number_file(includer, file.path);
    if (number < includer->is_open.count)
        return !includer->is_open.items[number] ||
               report_error(diagnostics, file.where, "\"%s\" includes itself, which makes a cycle",
                            file.path);
    ARRAY_PUSH(includer->is_open, false);
    if (includer->depth >= DEEPEST_JSON)
        return report_error(diagnostics, file.where,
                            "includes are nested past the limit of %d deep", DEEPEST_JSON);
    FileContents contents = file_read(file, LARGEST_SCENE_FILE, diagnostics);
    includer->is_open.items[number] = true;
    cJSON *included = contents.bytes ? parse_file(includer, file.path, contents) : NULL;
    includer->is_open.items[number] = false;
    bool merged = included && merge(includer, root, included);
    cJSON_Delete(included);
    return merged;
}

// A later version may have any keys, so nothing else in it is judged.
static bool check_top_level(Includer *includer, const cJSON *root) {
    if (root->type != cJSON_Object)
        return report_wrong_kind(&includer->reader, &(Field){.key = includer->table->name},
                                 "a table {...}", root);
    const cJSON *version = json_member(root, "version");
    if (!version || version->type != cJSON_Number || version->valuedouble < FORMAT_VERSION + 1)
        return true;
    return report_error(includer->document->diagnostics, json_place(version),
                        "this file is of format version %.0f, but this Diorama reads version %d",
                        version->valuedouble, FORMAT_VERSION);
}

static cJSON *parse_file(Includer *includer, const char *path, FileContents contents) {
    cJSON *root = document_parse_file(includer->document, path, contents);
    bool valid = root && check_top_level(includer, root);
    cJSON *include = valid ? cJSON_DetachItemViaPointer(root, json_member(root, "include")) : NULL;
    includer->depth++;
    if (include && include->type != cJSON_Array)
        valid = include_file(includer, root, include);
    else if (include)
        for (const cJSON *item = include->child; item; item = item->next)
            valid &= include_file(includer, root, item);
    includer->depth--;
    cJSON_Delete(include);
    if (valid)
        return root;
    cJSON_Delete(root);
    return NULL;
}

cJSON *parse_with_includes(Document *document, const Table *table, const char *path,
                           FileContents contents) {
    Includer includer = {.document = document,
                         .table = table,
                         .reader = {.document = document, .diagnostics = document->diagnostics}};
    number_file(&includer, path);
    ARRAY_PUSH(includer.is_open, true);
    cJSON *root = parse_file(&includer, path, contents);
    reader_free(&includer.reader);
    map_free(&includer.files);
    ARRAY_FREE(includer.is_open);
    return root;
}
