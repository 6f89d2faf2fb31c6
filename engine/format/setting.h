// Changes to a scene's tree from outside its files. They are made before it is read, so they are
// checked like anything else, and a problem is located in the option's own text.
#pragma once

#include "format/document.h"
#include "format/field.h"

// `setting` is "PATH=VALUE". `table` describes `root`.
bool setting_apply(Document *document, const Table *table, cJSON *root, const char *setting);
// Adds each of `words`, which are apart by commas, to the end of the top-level list `key`.
void setting_append_words(Document *document, cJSON *root, const char *key, const char *option,
                          const char *words);
