#include "format/setting.h"

#include "format/syntax.h"

#include <string.h>

// A node of the tree, with what the field tables say about it.
typedef struct {
    cJSON *json;            // NULL when it does not exist yet
    cJSON *parent;          // NULL at the top
    const char *key;        // under which a new one is added; NULL in a list
    const Field *field;     // may be NULL
    bool is_element;        // one item of the field's list or catalog, not all of it
    Location where;         // of the step that leads to it
    const cJSON *inherited; // what its table's base has under its key; may be NULL
} Spot;

typedef struct {
    Document *document;
    const Table *root_table;
    cJSON *root;
    const char *step; // of the path
    Location where;   // of that step
} Walk;

static bool is_collection(const Spot *spot) {
    return spot->field && !spot->is_element &&
           (spot->field->most || spot->field->kind == &catalog_kind);
}

static void place(Spot *spot, cJSON *value) {
    if (spot->json) {
        char *unused_key = value->string; // swapped, to be released with the old value
        value->string = spot->json->string;
        spot->json->string = unused_key;
        cJSON_ReplaceItemViaPointer(spot->parent, spot->json, value);
    } else if (spot->key) {
        cJSON_AddItemToObject(spot->parent, spot->key, value);
    } else {
        cJSON_AddItemToArray(spot->parent, value);
    }
    spot->json = value;
}

// The member with that key, preferring the same letter case, as names in a catalog may need.
static cJSON *find_member(const cJSON *table, const char *key) {
    cJSON *found = NULL;
    for (cJSON *member = table->child; member; member = member->next) {
        if (strcmp(member->string, key) == 0)
            return member;
        if (!found && text_matches(member->string, key))
            found = member;
    }
    return found;
}

static const cJSON *find_definition(const Walk *walk, const Table *table, const char *name) {
    for (const Field *field = walk->root_table->fields; field->key; field++) {
        const cJSON *catalog = json_member(walk->root, field->key);
        if (field->kind == &catalog_kind && field->table == table && cJSON_IsObject(catalog))
            return find_member(catalog, name);
    }
    return NULL;
}

// The value that a table which starts from a base, as from a prefab, gets for a key.
static const cJSON *find_inherited(const Walk *walk, const Table *table, const cJSON *json) {
    const Field *base = table_base_field(table);
    for (int depth = 0; base && json && depth < DEEPEST_JSON; depth++) {
        const cJSON *name = json_member(json, base->key);
        json = cJSON_IsString(name) ? find_definition(walk, table, name->valuestring) : NULL;
        if (json && json_member(json, walk->step))
            return json_member(json, walk->step);
    }
    return NULL;
}

// Makes the spot something that a path can lead into, without changing what it means.
static void open_up(const Walk *walk, Spot *spot) {
    const Field *field = spot->field;
    if (!spot->json || spot->json->type == cJSON_NULL) {
        const char *empty = field && field->most && !spot->is_element ? "[]" : "{}";
        bool has_default = field && field->fallback && !spot->is_element;
        place(spot, spot->inherited
                        ? cJSON_Duplicate(spot->inherited, true)
                        : json_from_constant(has_default ? field->fallback : empty, spot->where));
    }
    if (spot->json->type != cJSON_String || !field || !field->table || is_collection(spot))
        return;
    if (field->table->shorthand) {
        cJSON *table = json_placed(cJSON_CreateObject(), json_place(spot->json));
        cJSON_AddItemToObject(table, field->table->shorthand, cJSON_Duplicate(spot->json, false));
        place(spot, table);
    } else if (field->kind == &shared_kind) { // a copy, so that other users stay as they are
        const cJSON *definition = find_definition(walk, field->table, spot->json->valuestring);
        if (definition)
            place(spot, cJSON_Duplicate(definition, true));
    }
}

// An item's name, or failing that its type.
static const char *item_label(const cJSON *item, const char *key) {
    const cJSON *label = item->type == cJSON_String ? item : json_member(item, key);
    return label && label->type == cJSON_String ? label->valuestring : NULL;
}

static bool enter_list(const Walk *walk, const Spot *list, Spot *item) {
    Diagnostics *diagnostics = walk->document->diagnostics;
    if (!document_expand_runs(walk->document, list->json))
        return false;
    Suggestion suggestion = {.typed = walk->step};
    cJSON *of_type = NULL;
    size_t count = 0;
    bool is_index = !walk->step[strspn(walk->step, "0123456789")];
    size_t index = is_index ? strtoull(walk->step, NULL, 10) : SIZE_MAX;
    for (item->json = list->json->child; item->json; item->json = item->json->next, count++) {
        const char *name = item_label(item->json, "name"), *type = item_label(item->json, "type");
        if (count == index || (name && !is_index && strcmp(name, walk->step) == 0))
            return true;
        if (name && !is_index)
            suggestion_consider(&suggestion, name);
        if (type && !of_type && text_matches(type, walk->step))
            of_type = item->json;
    }
    item->json = of_type;
    if (of_type)
        return true;
    if (is_index)
        return report_error(diagnostics, walk->where,
                            "there is no item %.80s; this list has %zu, counted from 0", walk->step,
                            count);
    return report_error(diagnostics, walk->where, "no item of this list is named \"%.80s\"%s",
                        walk->step, did_you_mean(suggestion.best).text);
}

// A new name is allowed, so a slip in an old one would otherwise change nothing, in silence.
static void warn_of_new_name(const Walk *walk, const cJSON *catalog) {
    Suggestion suggestion = {.typed = walk->step};
    for (const cJSON *member = catalog->child; member; member = member->next)
        suggestion_consider(&suggestion, member->string);
    if (suggestion.best)
        report_warning(walk->document->diagnostics, walk->where,
                       "this adds the new name \"%s\"; did you mean \"%s\"?", walk->step,
                       suggestion.best);
}

static bool descend(const Walk *walk, Spot *spot) {
    if (!*walk->step)
        return report_error(walk->document->diagnostics, walk->where, "expected a key here");
    open_up(walk, spot);
    Spot next = {.parent = spot->json, .is_element = is_collection(spot), .where = walk->where};
    next.field = next.is_element ? spot->field : NULL;
    if (spot->json->type == cJSON_Array) {
        if (!enter_list(walk, spot, &next))
            return false;
    } else if (spot->json->type == cJSON_Object) {
        const Table *table = spot->field ? spot->field->table : NULL;
        next.key = walk->step;
        next.json = find_member(spot->json, walk->step);
        if (table && !next.is_element) {
            next.field = table_field(table, walk->step);
            next.inherited = find_inherited(walk, table, spot->json);
        }
        if (!next.json && next.is_element)
            warn_of_new_name(walk, spot->json);
    } else {
        return report_error(walk->document->diagnostics, walk->where,
                            "cannot set \"%.80s\" inside a value that is not a table or a list",
                            walk->step);
    }
    *spot = next;
    return true;
}

static cJSON *parse_value(Document *document, const Field *field, const char *text,
                          Location where) {
    if (*text == '{' || *text == '[' || *text == '"')
        return document_parse_option(document, where);
    if (field && field_takes_text(field) && strcmp(text, "null") != 0)
        return json_placed(cJSON_CreateString(text), where);
    return json_from_constant(text, where);
}

bool setting_apply(Document *document, const Table *table, cJSON *root, const char *setting) {
    Location start = document_add_option(document, "--set", setting);
    char *path = arena_copy_text(&document->arena, setting), *equals = strchr(path, '=');
    if (!equals)
        return report_error(document->diagnostics, start,
                            "a setting is PATH=VALUE, as in fog.density=0.05");
    *equals = '\0';
    const Field top = {.kind = &item_kind, .table = table};
    Spot spot = {.json = root, .field = &top};
    int depth = 0;
    for (char *step = path; step <= equals; step += strlen(step) + 1) {
        step[strcspn(step, ".")] = '\0';
        Walk walk = {document, table, root, step, start + (Location)(step - path)};
        if (++depth > DEEPEST_JSON)
            return report_error(document->diagnostics, walk.where,
                                "nesting passes the limit of %d deep", DEEPEST_JSON);
        if (!descend(&walk, &spot))
            return false;
    }
    cJSON *value =
        parse_value(document, spot.field, equals + 1, start + (Location)(equals + 1 - path));
    if (value)
        place(&spot, value);
    return value;
}

void setting_append_words(Document *document, cJSON *root, const char *key, const char *option,
                          const char *words) {
    Location start = document_add_option(document, option, words);
    cJSON *list = json_member(root, key);
    if (!list)
        list = json_put(root, key, json_placed(cJSON_CreateArray(), start));
    if (list->type != cJSON_Array) // for the reader to report
        return;
    char *copy = arena_copy_text(&document->arena, words), *rest;
    for (char *word = strtok_r(copy, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest))
        cJSON_AddItemToArray(
            list, json_placed(cJSON_CreateString(word), start + (Location)(word - copy)));
}
