#include "format/field.h"

#include <string.h>

const Word *table_types(const Table *table) {
    const Field *first = table->fields;
    return first->key && strcmp(first->key, "type") == 0 ? first->words : NULL;
}

const Field *table_field(const Table *table, const char *key) {
    for (const Field *field = table->fields; field->key; field++)
        if (text_matches(field->key, key))
            return field;
    const Field *found = NULL;
    for (const Word *type = table_types(table); type && type->word && !found; type++)
        found = type->details ? table_field(type->details, key) : NULL;
    return found;
}

const Field *table_base_field(const Table *table) {
    for (const Field *field = table->fields; field->key; field++)
        if (field->kind == &base_kind)
            return field;
    return NULL;
}

void table_write_example(const Table *table, const Word *type, Text *text) {
    size_t start = text->count;
    if (type)
        text_append(text, "{'type': '%s'%s%s}", type->word, type->example ? ", " : "",
                    type->example ? type->example : "");
    else if (table->example)
        text_append(text, "{%s}", table->example);
    for (size_t i = start; i < text->count; i++)
        if (text->items[i] == '\'')
            text->items[i] = '"';
}

size_t field_value_size(const Field *field) {
    return field->kind->size ? field->kind->size : field->table->size;
}

bool field_takes_text(const Field *field) {
    const Kind *kind = field->kind;
    return kind == &text_kind || kind == &path_kind || kind == &reference_kind ||
           kind == &shared_kind || kind == &base_kind;
}

static void append_number(Text *text, const char *before, double number) {
    text_append(text, number == floor(number) ? "%s%.0f" : "%s%g", before, number);
}

void field_describe_range(const Field *field, Text *text) {
    if (field->min == field->max)
        return;
    bool has_top = field->max != LARGEST_NUMBER;
    append_number(text, field->above_min ? "above " : has_top ? "from " : "at least ", field->min);
    if (has_top)
        append_number(text, field->above_min ? " and at most " : " to ", field->max);
}

void describe_types(const Word *types, uint32_t type_bits, Text *text) {
    const char *separator = "";
    for (int type = 0; types[type].word; type++) {
        if (type_bits == UINT32_MAX || type_bits & TYPE(type)) { // words may outnumber the bits
            text_append(text, "%s\"%s\"", separator, types[type].word);
            separator = ", ";
        }
    }
}

void field_describe_words(const Field *field, Text *text) {
    describe_types(field->words, UINT32_MAX, text);
}

void field_range(const Field *field, double *min, double *max) {
    bool has_own = field->min != field->max, is_color = field->kind == &color_kind;
    *min = has_own ? field->min : is_color ? 0 : -LARGEST_NUMBER;
    *max = has_own ? field->max : is_color ? 1 : LARGEST_NUMBER;
}

bool field_allows(const Field *field, double number) {
    double min, max;
    field_range(field, &min, &max);
    // Compared as floats, since a number that is barely above zero would be stored as zero.
    return number >= min && number <= max && !(field->above_min && (float)number <= (float)min);
}
