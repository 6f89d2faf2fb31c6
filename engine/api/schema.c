#include "api/handles.h"

#include "format/schema.h"
#include "scene/tables.h"

char *diorama_schema(void) {
    return schema_write(&scene_table, format_examples);
}
