#include "format/reader.h"

#include "base/random.h"
#include "format/track_data.h"

#include <assert.h>
#include <string.h>

// One table of JSON on its way into one struct.
typedef struct {
    const Table *table;
    const cJSON *json;
    const Definition *base;
    int type;
    const Layout *layout;
    uint64_t given; // a bit for each of the layout's fields
    const cJSON *values[MOST_KEYS];
} Reading;

Location member_place(const cJSON *json, const char *key) {
    const cJSON *member = json_member(json, key);
    return json_place(member ? member : json);
}

bool report_repeated_key(const Document *document, const cJSON *member) {
    return report_error(document->diagnostics, document_key_place(document, member),
                        "repeated key \"%.80s\"; keep only one", member->string);
}

bool report_unknown(Reader *reader, Location where, const char *what, const char *place,
                    const Suggestion *suggestion) {
    return report_error(reader->diagnostics, where, "unknown %s \"%.80s\"%s%s%s", what,
                        suggestion->typed, place ? " in " : "", place ? place : "",
                        did_you_mean(suggestion->best).text);
}

static int find_field(const Layout *layout, const char *key) {
    for (int i = 0; i < layout->count; i++) {
        const char *candidate = layout->fields[i]->key;
        if (!((*candidate ^ *key) & ~32) && text_matches(candidate, key))
            return i;
    }
    return -1;
}

static bool report_stray_key(Reader *reader, const Reading *reading, const cJSON *member) {
    const char *key = member->string;
    Location where = document_key_place(reader->document, member);
    const Word *types = table_types(reading->table);
    const Layout *layouts = reader_table_state(reader, reading->table)->layouts;
    uint32_t owners = 0;
    for (int type = 0; types && types[type].word; type++)
        owners |= find_field(&layouts[type], key) >= 0 ? TYPE(type) : 0;
    if (owners) {
        Text list = {0};
        describe_types(types, owners, &list);
        report_error(reader->diagnostics, where,
                     "%s type \"%s\" has no \"%s\"; that key belongs to type %s",
                     reading->table->name, types[reading->type].word, key, list.items);
        ARRAY_FREE(list);
        return false;
    }
    Suggestion suggestion = {.typed = key};
    if (diagnostics_error_count(reader->diagnostics) < MOST_PROBLEMS)
        for (int i = 0; i < reading->layout->count; i++)
            suggestion_consider(&suggestion, reading->layout->fields[i]->key);
    return report_unknown(reader, where, "key", reading->table->name, &suggestion);
}

static void give(Reading *reading, int index, const cJSON *value) {
    assert(index >= 0);
    reading->given |= 1ULL << index;
    reading->values[index] = value;
}

static bool match_keys(Reader *reader, Reading *reading) {
    if (reading->json->type == cJSON_String) {
        give(reading, find_field(reading->layout, reading->table->shorthand), reading->json);
        return true;
    }
    bool valid = true;
    uint64_t seen = 0;
    for (const cJSON *member = reading->json->child; member; member = member->next) {
        int index = find_field(reading->layout, member->string);
        if (index < 0) {
            // Scripts often write every key that they know, with null for those not in use.
            bool is_known = table_field(reading->table, member->string);
            if (member->type != cJSON_NULL || !is_known)
                valid = report_stray_key(reader, reading, member);
        } else if (seen >> index & 1) {
            valid = report_repeated_key(reader->document, member);
        } else {
            seen |= 1ULL << index;
            if (member->type != cJSON_NULL)
                give(reading, index, member);
        }
    }
    return valid;
}

// A thing of another type than its base cannot share the base's details, so it reads again those
// of their keys that suit it.
static void match_inherited_details(Reading *reading) {
    for (const Definition *base = reading->base; base; base = base->base) {
        for (const cJSON *member = base->json->child; member; member = member->next) {
            int index = find_field(reading->layout, member->string);
            if (index >= reading->layout->own_count && !(reading->given >> index & 1) &&
                member->type != cJSON_NULL)
                give(reading, index, member);
        }
    }
}

static bool report_missing(Reader *reader, const Reading *reading, const Field *field) {
    Text choices = {0};
    text_append(&choices, "%s",
                field->words  ? ""
                : field->most ? "a list"
                              : field->kind->description);
    if (field->words)
        field_describe_words(field, &choices);
    report_error(reader->diagnostics, json_place(reading->json), "this %s needs \"%s\": %s",
                 reading->table->name, field->key, choices.items);
    ARRAY_FREE(choices);
    return false;
}

static bool choose_type(Reader *reader, Reading *reading) {
    const Table *table = reading->table;
    reading->type = reading->base ? reading->base->type : 0;
    if (!table_types(table))
        return true;
    const Field *field = &table->fields[0];
    bool is_bare_type =
        reading->json->type == cJSON_String && text_matches(table->shorthand, "type");
    const cJSON *word = is_bare_type ? reading->json : json_member(reading->json, "type");
    if (word)
        return word_kind.read(reader, field, word, &reading->type);
    return !field->required || report_missing(reader, reading, field);
}

bool read_field(Reader *reader, const Field *field, const cJSON *json, Node *node) {
    void *member = (char *)node + field->offset;
    if (field->most)
        return read_list(reader, field, json, member);
    if (node->tracks && field->animated)
        node_remove_track(node, field->offset, &reader->arena);
    if (json->type == cJSON_Object && field->animated)
        return read_track(reader, field, json, node);
    return field->kind->read(reader, field, json, member);
}

// Every kind that can be required holds a pointer first.
static bool check_required(Reader *reader, const Reading *reading, const char *thing,
                           const char *details) {
    bool valid = true;
    const Layout *layout = reading->layout;
    for (uint64_t left = layout->required & ~reading->given; left; left &= left - 1) {
        int index = __builtin_ctzll(left);
        const Field *field = layout->fields[index];
        const void *inherited;
        memcpy(&inherited,
               (details && index >= layout->own_count ? details : thing) + field->offset,
               sizeof inherited);
        if (!inherited)
            valid = report_missing(reader, reading, field);
    }
    return valid;
}

// Starts the thing from its base or its defaults, and returns the details that it would share.
static void *start_thing(Reading *reading, char *thing) {
    const Table *table = reading->table;
    const char *defaults = reading->layout->defaults;
    memcpy(thing, reading->base ? reading->base->thing : defaults, table->size);
    ((Node *)thing)->where = json_place(reading->json);
    void *details = NULL;
    if (reading->base && reading->base->type != reading->type) {
        memcpy(thing + table->details_offset, defaults + table->details_offset, sizeof details);
        match_inherited_details(reading);
    }
    if (reading->layout->details)
        memcpy(&details, thing + table->details_offset, sizeof details);
    return details;
}

static bool read_keys(Reader *reader, Reading *reading, void *thing, bool may_be_partial) {
    const Table *table = reading->table;
    const Layout *layout = reading->layout;
    bool valid = match_keys(reader, reading);
    Node *details = start_thing(reading, thing);
    bool has_own_details = details && reading->given >> layout->own_count;
    if (has_own_details) {
        details = arena_copy(&reader->arena, details, layout->details->size);
        details->where = json_place(reading->json);
        memcpy((char *)thing + table->details_offset, &details, sizeof details);
    }
    for (uint64_t left = reading->given; left; left &= left - 1) {
        int index = __builtin_ctzll(left);
        valid &= read_field(reader, layout->fields[index], reading->values[index],
                            details && index >= layout->own_count ? details : thing);
    }
    if (!valid || (!may_be_partial && !check_required(reader, reading, thing, (char *)details)))
        return false;
    if (has_own_details && layout->details->finish)
        valid = layout->details->finish(reader, details, reading->json);
    return (!table->finish || table->finish(reader, thing, reading->json)) && valid;
}

static bool read_table(Reader *reader, const Table *table, const cJSON *json, void *thing,
                       Definition *definition) {
    if (json->type != cJSON_Object && !(json->type == cJSON_String && table->shorthand))
        return report_wrong_kind(reader, &(Field){.key = table->name},
                                 table->shorthand ? "text or a table {...}" : "a table {...}",
                                 json);
    const TableState *state = reader_table_state(reader, table);
    Reading reading; // `values` is large, and only read where `given` says so
    reading.table = table;
    reading.json = json;
    reading.given = 0;
    const cJSON *base_name = state->base_field ? json_member(json, state->base_field->key) : NULL;
    reading.base = base_name ? catalog_find(reader, table, base_name) : NULL;
    if (base_name && !reading.base)
        return false;
    const Table *outer = reader->table;
    reader->table = table;
    bool valid = choose_type(reader, &reading);
    if (valid) {
        reading.layout = &state->layouts[reading.type];
        valid = read_keys(reader, &reading, thing, definition && state->base_field);
    }
    reader->table = outer;
    if (definition) {
        definition->base = reading.base;
        definition->type = reading.type;
    }
    if (valid && table->collected)
        ARRAY_PUSH(reader->collected, thing);
    return valid;
}

bool read_thing(Reader *reader, const Table *table, const cJSON *json, void *thing) {
    return read_table(reader, table, json, thing, NULL);
}

void read_definition(Reader *reader, const Table *table, Definition *definition) {
    void *thing = arena_allocate(&reader->arena, table->size);
    Owner outer = reader->owner;
    const char *name = definition->json->string;
    reader->owner = (Owner){definition->json, hash_bytes(name, strlen(name))};
    if (read_table(reader, table, definition->json, thing, definition))
        definition->thing = thing;
    reader->owner = outer;
}

double reader_default_seed(const Reader *reader) {
    const cJSON *owner = reader->owner.json;
    const char *name =
        cJSON_IsObject(owner) ? cJSON_GetStringValue(json_member(owner, "name")) : NULL;
    return (uint32_t)(name ? hash_bytes(name, strlen(name)) : reader->owner.place);
}

static bool read_item(Reader *reader, const Field *field, const cJSON *json, void *member) {
    return read_thing(reader, field->table, json, member);
}

static bool read_pointer(Reader *reader, const Field *field, const cJSON *json, void *member) {
    void *thing = arena_allocate(&reader->arena, field->table->size);
    memcpy(member, &thing, sizeof thing);
    return read_thing(reader, field->table, json, thing);
}

const Kind item_kind = {.description = "a table", .read = read_item};
const Kind table_kind = {.description = "a table", .size = sizeof(void *), .read = read_pointer};
