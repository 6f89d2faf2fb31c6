// Merges the files that a scene includes into its tree.
#pragma once

#include "format/reader.h"

enum { FORMAT_VERSION = 1 };

// Parses a file, whose `contents` this takes over, and all that it includes. The including file's
// values and names win, and its list items come first. NULL after an error that leaves the rest in
// doubt. `table` describes the top level.
cJSON *parse_with_includes(Document *document, const Table *table, const char *path,
                           FileContents contents);
