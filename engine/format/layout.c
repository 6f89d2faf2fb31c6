// Works out, once for each type of each table, which keys apply and what their defaults are.
#include "format/reader.h"
#include "format/track_data.h"

#include <assert.h>
#include <string.h>

TableState *reader_table_state(const Reader *reader, const Table *table) {
    FOR_EACH (state, reader->tables)
        if ((*state)->table == table)
            return *state;
    return NULL;
}

static void prepare_inner_tables(Reader *reader, const Table *table) {
    for (const Field *field = table->fields; field->key; field++)
        if (field->table || field->animated)
            reader_prepare(reader, field->table ? field->table : &track_table);
}

static void fill_default(Reader *reader, const Field *field, Node *node) {
    const Kind *kind = field->kind;
    assert(field->most || field->size == kind->size || !kind->size);
    if (field->fallback) {
        cJSON *json = json_from_constant(field->fallback, NOWHERE);
        read_field(reader, field, json, node);
        cJSON_Delete(json);
    } else if (kind->parts && kind->storage != STORED_INT && !field->most) {
        store_numbers(kind, (double[]){NAN, NAN, NAN}, (char *)node + field->offset);
    }
}

// Adds the table's keys for `type` to the layout, and returns a struct with their defaults.
static char *add_fields(Reader *reader, Layout *layout, const Table *table, int type) {
    Node *defaults = arena_allocate(&reader->arena, table->size);
    // A member that the type has no key for still gets a sound value.
    for (const Field *field = table->fields; field->key; field++)
        if (!field_applies(field, type))
            fill_default(reader, field, defaults);
    for (const Field *field = table->fields; field->key; field++) {
        if (!field_applies(field, type))
            continue;
        assert(layout->count < MOST_KEYS);
        layout->required |= (uint64_t)field->required << layout->count;
        layout->fields[layout->count++] = field;
        fill_default(reader, field, defaults);
    }
    return (char *)defaults;
}

static void build_layout(Reader *reader, Layout *layout, const Table *table, int type) {
    char *defaults = add_fields(reader, layout, table, type);
    layout->defaults = defaults;
    layout->own_count = layout->count;
    const Word *types = table_types(table);
    if (!types)
        return;
    memcpy(defaults + table->fields[0].offset, &type, sizeof type);
    layout->details = types[type].details;
    if (layout->details) {
        prepare_inner_tables(reader, layout->details);
        const char *details = add_fields(reader, layout, layout->details, type);
        memcpy(defaults + table->details_offset, &details, sizeof details);
    }
}

void reader_prepare(Reader *reader, const Table *root) {
    if (reader_table_state(reader, root))
        return;
    TableState *state = NEW(TableState, 1);
    state->table = root;
    ARRAY_PUSH(reader->tables, state);
    prepare_inner_tables(reader, root);
    state->base_field = table_base_field(root);
    const Word *types = table_types(root);
    int type_count = 1;
    while (types && types[type_count].word)
        type_count++;
    state->layouts = NEW(Layout, (size_t)type_count);
    for (int type = 0; type < type_count; type++)
        build_layout(reader, &state->layouts[type], root, type);
}

void reader_free(Reader *reader) {
    FOR_EACH (entry, reader->tables) {
        TableState *state = *entry;
        map_free(&state->names);
        map_free(&state->folded_names);
        ARRAY_FREE(state->definitions);
        free(state->layouts);
        free(state);
    }
    ARRAY_FREE(reader->tables);
    ARRAY_FREE(reader->collected);
    arena_free(&reader->arena);
}

void table_default(const Table *table, int type, void *thing) {
    Reader reader = {0};
    Layout layout = {0};
    build_layout(&reader, &layout, table, type);
    memcpy(thing, layout.defaults, table->size);
    reader_free(&reader);
}
