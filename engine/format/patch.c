// The settings are applied to a copy of the tree, and each difference between the two becomes a
// splice, at the place that the old node is stamped with.
#include "format/patch.h"

#include "format/include.h"
#include "format/setting.h"
#include "format/splice.h"

#include <string.h>

typedef struct {
    Document *document;
    size_t file_count;
    Text path; // of the nodes being compared, for messages
    Splices splices;
} Patcher;

static const Source *source_of(const Patcher *patcher, const cJSON *json) {
    return document_source(patcher->document, json_place(json));
}

// A path is relative to the text that holds it, so it may lead elsewhere from another.
static const char *find_broken_path(Patcher *patcher, const cJSON *json, const Source *target) {
    const Source *origin = source_of(patcher, json);
    if (cJSON_IsString(json) && origin && origin != target && strchr(json->valuestring, '.')) {
        Arena *arena = &patcher->document->arena;
        uint64_t meant = file_stamp(path_resolve(arena, origin->path, json->valuestring));
        if (meant && meant != file_stamp(path_resolve(arena, target->path, json->valuestring)))
            return json->valuestring;
    }
    const char *broken = NULL;
    for (const cJSON *child = json->child; child && !broken; child = child->next)
        broken = find_broken_path(patcher, child, target);
    return broken;
}

static size_t push_step(Patcher *patcher, const cJSON *child, size_t index) {
    size_t before = patcher->path.count;
    if (child->string)
        text_append(&patcher->path, "%s%s", before ? "." : "", child->string);
    else
        text_append(&patcher->path, ".%zu", index);
    return before;
}

static bool can_move(Patcher *patcher, const cJSON *value, const Source *target) {
    const char *broken = find_broken_path(patcher, value, target);
    return !broken ||
           report_error(patcher->document->diagnostics, NOWHERE,
                        "cannot save \"%.200s\": from \"%s\", the path \"%.200s\" in it would lead "
                        "elsewhere",
                        patcher->path.items, target->path, broken);
}

// Whether included files have a say in a value of the top level that is about to be replaced.
static bool is_shared_by_files(const Patcher *patcher, const cJSON *old, const cJSON *new) {
    bool is_shared = cJSON_IsNull(new) && patcher->file_count > 1;
    for (const cJSON *child = old->child; child; child = child->next)
        is_shared |= source_of(patcher, child) != source_of(patcher, old);
    return is_shared;
}

static bool is_same_leaf(const cJSON *old, const cJSON *new) {
    if (old->type != new->type || old->child || new->child)
        return false;
    return cJSON_IsString(old) ? strcmp(old->valuestring, new->valuestring) == 0
                               : !cJSON_IsNumber(old) || old->valuedouble == new->valuedouble;
}

// Whether the new one is the old with some of its values changed, and perhaps more keys.
static bool has_same_shape(const cJSON *old, const cJSON *new) {
    if (old->type != new->type || !(cJSON_IsObject(old) || cJSON_IsArray(old)))
        return false;
    if (json_place(old) == json_place(new))
        return true;
    return cJSON_IsArray(old) && cJSON_GetArraySize(old) == cJSON_GetArraySize(new) &&
           !(old->child && json_is_run(old->child));
}

static bool compare(Patcher *patcher, const cJSON *old, const cJSON *new, int depth);

static bool compare_child(Patcher *patcher, const cJSON *old, const cJSON *new, size_t index,
                          int depth) {
    size_t before = push_step(patcher, new, index);
    bool valid = compare(patcher, old, new, depth + 1);
    patcher->path.count = before;
    return valid;
}

static bool compare_children(Patcher *patcher, const cJSON *old, const cJSON *new, int depth) {
    bool valid = true;
    size_t index = 0;
    const cJSON *counterpart = new->child;
    for (const cJSON *child = old->child; child; child = child->next) {
        if (!json_is_run(child) || json_is_run(counterpart)) {
            valid &= compare_child(patcher, child, counterpart, index++, depth);
            counterpart = counterpart->next;
            continue;
        }
        Location where = json_place(child);
        for (size_t i = 0; i < json_items_in(child); i++, counterpart = counterpart->next) {
            cJSON *item = document_parse_item(patcher->document, &where);
            valid &= compare_child(patcher, item, counterpart, index++, depth);
            cJSON_Delete(item);
        }
    }
    for (const cJSON *added = counterpart; added; added = added->next) {
        size_t before = push_step(patcher, added, 0);
        valid &= can_move(patcher, added, source_of(patcher, old));
        patcher->path.count = before;
    }
    if (counterpart)
        splice_members(&patcher->splices, source_of(patcher, old), old, counterpart);
    return valid;
}

static bool compare(Patcher *patcher, const cJSON *old, const cJSON *new, int depth) {
    if (has_same_shape(old, new))
        return compare_children(patcher, old, new, depth);
    if (is_same_leaf(old, new) &&
        !(cJSON_IsString(new) && find_broken_path(patcher, new, source_of(patcher, old))))
        return true;
    if (depth == 1 && is_shared_by_files(patcher, old, new))
        return report_error(patcher->document->diagnostics, json_place(old),
                            "cannot save \"%.200s\" as a whole, since included files add to it",
                            patcher->path.items);
    splice_value(&patcher->splices, source_of(patcher, old), json_place(old), new);
    return can_move(patcher, new, source_of(patcher, old));
}

static void collect_files(Patcher *patcher, Patch *patch) {
    for (size_t i = 0; i < patcher->file_count; i++) {
        const Source *source = &patcher->document->sources.items[i];
        Text text = splices_apply(&patcher->splices, source);
        if (text.items)
            ARRAY_PUSH(patch->files,
                       (PatchedFile){arena_copy_text(&patch->arena, source->path), text});
    }
}

// What is copied into a text may take it past a limit, such as that on nesting.
static bool can_be_parsed(const PatchedFile *file, Diagnostics *diagnostics) {
    Document document = {.diagnostics = diagnostics};
    size_t size = file->text.count;
    FileContents copy = {memory_copy(file->text.items, size), size};
    cJSON *root = document_parse_file(&document, file->path, copy);
    bool valid = root != NULL;
    cJSON_Delete(root);
    document_free(&document);
    return valid;
}

bool patch_scene(Patch *patch, const Table *table, const char *path, FileContents contents,
                 const char *const *settings, size_t setting_count, Diagnostics *diagnostics) {
    Document document = {.diagnostics = diagnostics};
    cJSON *old = parse_with_includes(&document, table, path, contents);
    cJSON *new = cJSON_Duplicate(old, true);
    Patcher patcher = {.document = &document, .file_count = document.sources.count};
    bool valid = new != NULL;
    for (size_t i = 0; valid && i < setting_count; i++)
        valid = setting_apply(&document, table, new, settings[i]);
    valid = valid && compare(&patcher, old, new, 0);
    if (valid)
        collect_files(&patcher, patch);
    FOR_EACH (file, patch->files)
        valid &= can_be_parsed(file, diagnostics);
    splices_free(&patcher.splices);
    ARRAY_FREE(patcher.path);
    cJSON_Delete(old);
    cJSON_Delete(new);
    document_free(&document);
    return valid;
}

void patch_free(Patch *patch) {
    FOR_EACH (file, patch->files)
        ARRAY_FREE(file->text);
    ARRAY_FREE(patch->files);
    arena_free(&patch->arena);
}
