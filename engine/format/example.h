// Examples of the format, for the reference page and the schema.
#pragma once

#include "format/field.h"

typedef struct {
    const char *table;
    const char *type; // NULL for a table that has no types
    const char *keys; // the JSON between the braces, but for "type", with ' for "
} Example;

// Appends JSON. A type with no entry in `examples` is shown with no other key; a table with no
// types and no entry appends nothing.
void example_write(const Example *examples, const Table *table, const char *type, Text *text);
