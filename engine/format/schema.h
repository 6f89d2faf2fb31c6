// A JSON Schema (draft 7), written from the field tables.
#pragma once

#include "format/example.h"

// From malloc, with a final newline.
char *schema_write(const Table *root, const Example *examples);
