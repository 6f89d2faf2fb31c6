// A JSON Schema (draft 7), written from the field tables.
#pragma once

#include "format/field.h"

// From malloc, with a final newline.
char *schema_write(const Table *root);
