#include "format/example.h"

#include <string.h>

static const char *find_keys(const Example *example, const Table *table, const char *type) {
    for (; example->table; example++)
        if (strcmp(example->table, table->name) == 0 &&
            strcmp(example->type ? example->type : "", type ? type : "") == 0)
            return example->keys;
    return NULL;
}

void example_write(const Example *examples, const Table *table, const char *type, Text *text) {
    const char *keys = find_keys(examples, table, type);
    size_t start = text->count;
    if (type)
        text_append(text, "{'type': '%s'%s%s}", type, keys ? ", " : "", keys ? keys : "");
    else if (keys)
        text_append(text, "{%s}", keys);
    for (size_t i = start; i < text->count; i++)
        if (text->items[i] == '\'')
            text->items[i] = '"';
}
