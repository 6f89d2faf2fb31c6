#include "format/reference.h"

#include "format/track_data.h"

typedef ARRAY(const Table *) Tables;

static void queue_table(Tables *tables, const Table *table) {
    FOR_EACH (known, *tables)
        if (*known == table)
            return;
    ARRAY_PUSH(*tables, table);
}

static void write_value(const Field *field, Text *page) {
    const Table *table = field->table;
    if (field->most)
        text_append(page, "a list of up to %zu, each ", field->most);
    if (table && field->kind == &catalog_kind)
        text_append(page, "a table by name, each ");
    if (table && field->kind == &shared_kind)
        text_append(page, "a name, or ");
    if (table)
        text_append(page, "[%s](#%s)", table->name, table->name);
    else if (field->words)
        field_describe_words(field, page);
    else
        text_append(page, "%s", field->kind->description);
    if (field->min != field->max) {
        text_append(page, ", ");
        field_describe_range(field, page);
    }
    if (field->animated)
        text_append(page, "; or a [track](#track)");
}

// With `type` below 0, the keys that every type has; otherwise those of that type alone.
static void write_rows(const Table *table, int type, bool is_details, Tables *tables, Text *rows) {
    for (const Field *field = table->fields; field->key; field++) {
        bool is_common = !field->types && !is_details;
        if (type < 0 ? !is_common : is_common || !field_applies(field, type))
            continue;
        text_append(rows, "| `%s` | ", field->key);
        write_value(field, rows);
        if (field->fallback)
            text_append(rows, " | `%s` | %s", field->fallback, field->doc);
        else
            text_append(rows, " | %s | %s", field->required ? "required" : "", field->doc);
        if (field->words != table_types(table)) // types have sections of their own
            for (const Word *word = field->words; word && word->doc; word++)
                text_append(rows, "<br>`%s`: %s", word->word, word->doc);
        text_append(rows, " |\n");
        if (field->table)
            queue_table(tables, field->table);
    }
}

static void write_keys(const Table *table, int type, Tables *tables, Text *page) {
    Text rows = {0};
    write_rows(table, type, false, tables, &rows);
    if (type >= 0 && table_types(table)[type].details)
        write_rows(table_types(table)[type].details, type, true, tables, &rows);
    if (rows.count)
        text_append(page, "\n| key | value | default | |\n|---|---|---|---|\n%s", rows.items);
    ARRAY_FREE(rows);
}

static void write_example(const Table *table, const Word *type, Text *page) {
    Text example = {0};
    table_write_example(table, type, &example);
    if (example.count)
        text_append(page, "\n```json %s\n%s\n```\n", table->name, example.items);
    ARRAY_FREE(example);
}

static void write_section(const Table *table, Tables *tables, Text *page) {
    text_append(page, "\n## %s\n\n%s", table->name, table->doc);
    if (table->shorthand)
        text_append(page, " Text by itself stands for `{\"%s\": text}`.", table->shorthand);
    text_append(page, "\n");
    write_example(table, NULL, page);
    write_keys(table, -1, tables, page);
    const Word *types = table_types(table);
    for (int type = 0; types && types[type].word; type++) {
        text_append(page, "\n### %s `%s`\n\n%s", table->name, types[type].word, types[type].doc);
        if (types[type].alias)
            text_append(page, " Also spelt `%s`.", types[type].alias);
        text_append(page, "\n");
        write_example(table, &types[type], page);
        write_keys(table, type, tables, page);
    }
}

void reference_write(const Table *root, Text *page) {
    Tables tables = {0};
    queue_table(&tables, root);
    for (size_t i = 0; i < tables.count; i++)
        write_section(tables.items[i], &tables, page);
    write_section(&track_table, &tables, page);
    ARRAY_FREE(tables);
}
