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

static void append_number(Text *text, const char *before, double number) {
    text_append(text, "%s", before);
    size_t start = text->count;
    text_append(text, number == floor(number) ? "%.0f" : "%g", number);
    char *comma = strchr(text->items + start, ','); // from the host's locale
    if (comma)
        *comma = '.';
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
