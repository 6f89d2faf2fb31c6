// Things that are defined once under a name and used many times: materials and prefabs.
#include "format/reader.h"
#include "format/syntax.h"

#include <string.h>

enum { LONGEST_FOLDED_NAME = 128 };

// The name in small letters; returns its length.
static size_t fold(const char *name, char folded[LONGEST_FOLDED_NAME]) {
    size_t length = 0;
    for (; *name && length < LONGEST_FOLDED_NAME; name++)
        folded[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name | 32 : *name);
    return length;
}

static const char *noun(const TableState *state) {
    return state->base_field ? state->base_field->key : state->table->name;
}

static Definition *look_up(const TableState *state, const char *name) {
    uint32_t index = map_find(&state->names, name, strlen(name));
    if (index != NO_INDEX)
        return &state->definitions.items[index];
    char folded[LONGEST_FOLDED_NAME];
    index = map_find(&state->folded_names, folded, fold(name, folded));
    if (index == NO_INDEX)
        return NULL;
    Definition *definition = &state->definitions.items[index];
    return !definition->has_twin && text_matches(definition->json->string, name) ? definition
                                                                                 : NULL;
}

static void complete(Reader *reader, const TableState *state, Definition *definition) {
    if (definition->started)
        return;
    definition->started = true;
    if (++reader->definition_depth <= DEEPEST_JSON)
        read_definition(reader, state->table, definition);
    definition->depth = definition->base ? definition->base->depth + 1 : 1;
    if (MAX(reader->definition_depth, definition->depth) > DEEPEST_JSON) {
        report_error(reader->diagnostics, json_place(definition->json),
                     "%ss are nested past the limit of %d deep", noun(state), DEEPEST_JSON);
        definition->thing = NULL;
    }
    reader->definition_depth--;
    definition->finished = true;
    Node *node = definition->thing;
    if (node && !node->name && !state->base_field) // a base would hand its name to every user
        node->name = arena_copy_text(&reader->arena, definition->json->string);
}

const Definition *catalog_find(Reader *reader, const Table *table, const cJSON *name) {
    const TableState *state = reader_table_state(reader, table);
    if (name->type != cJSON_String) {
        report_wrong_kind(reader, &(Field){.key = noun(state)}, "a name", name);
        return NULL;
    }
    Definition *definition = look_up(state, name->valuestring);
    if (!definition) {
        Suggestion suggestion = {.typed = name->valuestring};
        if (diagnostics_error_count(reader->diagnostics) < MOST_PROBLEMS)
            FOR_EACH (other, state->definitions)
                suggestion_consider(&suggestion, other->json->string);
        report_unknown(reader, json_place(name), noun(state), NULL, &suggestion);
        return NULL;
    }
    complete(reader, state, definition);
    if (!definition->finished)
        report_error(reader->diagnostics, json_place(name),
                     "%s \"%.80s\" contains itself, which makes a cycle", noun(state),
                     name->valuestring);
    return definition->thing ? definition : NULL;
}

// The first of a name wins, as included files' definitions come after those of their includer.
static bool declare(Reader *reader, TableState *state, const cJSON *member) {
    uint32_t index = (uint32_t)state->definitions.count;
    uint32_t first = map_intern(&state->names, member->string, strlen(member->string), index);
    if (first != index) {
        const Document *document = reader->document;
        return document_source(document, json_place(state->definitions.items[first].json)) !=
                   document_source(document, json_place(member)) ||
               report_repeated_key(document, member);
    }
    ARRAY_PUSH(state->definitions, (Definition){.json = member});
    char folded[LONGEST_FOLDED_NAME];
    first = map_intern(&state->folded_names, folded, fold(member->string, folded), index);
    state->definitions.items[first].has_twin = first != index;
    return true;
}

static bool read_catalog(Reader *reader, const Field *field, const cJSON *json, void *member) {
    (void)member;
    if (json->type != cJSON_Object)
        return report_wrong_kind(reader, field, field->kind->description, json);
    TableState *state = reader_table_state(reader, field->table);
    bool valid = true;
    for (const cJSON *entry = json->child; entry; entry = entry->next)
        valid &= entry->type == cJSON_NULL || declare(reader, state, entry);
    FOR_EACH (definition, state->definitions) {
        complete(reader, state, definition);
        valid &= definition->thing != NULL;
    }
    return valid;
}

static bool read_shared(Reader *reader, const Field *field, const cJSON *json, void *member) {
    if (json->type == cJSON_Object)
        return table_kind.read(reader, field, json, member);
    if (json->type != cJSON_String)
        return report_wrong_kind(reader, field, field->kind->description, json);
    const Definition *definition = catalog_find(reader, field->table, json);
    if (definition)
        memcpy(member, &definition->thing, sizeof definition->thing);
    return definition;
}

static int compare_tables(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)(*(TableState *const *)a)->table,
              second = (uintptr_t)(*(TableState *const *)b)->table;
    return (first > second) - (first < second);
}

Directory reader_directory(Reader *reader, const Table *table, Node *root) {
    qsort(reader->tables.items, reader->tables.count, sizeof(TableState *), compare_tables);
    size_t count = 0;
    FOR_EACH (state, reader->tables)
        count += (*state)->definitions.count;
    Named *named = ARENA_NEW(&reader->arena, Named, count), *next = named;
    FOR_EACH (state, reader->tables)
        FOR_EACH (definition, (*state)->definitions)
            *next++ =
                (Named){(*state)->table, arena_copy_text(&reader->arena, definition->json->string),
                        definition->thing};
    return (Directory){table, root, .named = {named, count}};
}

static bool read_nothing(Reader *reader, const Field *field, const cJSON *json, void *member) {
    (void)reader, (void)field, (void)json, (void)member;
    return true;
}

const Kind catalog_kind = {.description = "a table by name", .read = read_catalog};
const Kind shared_kind = {
    .description = "a name or a table", .size = sizeof(void *), .read = read_shared};
const Kind base_kind = {.description = "a name", .read = read_nothing}; // read before the others
const Kind ignored_kind = {.description = "anything", .read = read_nothing};
