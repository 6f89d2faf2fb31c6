// One pass over a text before cJSON sees it. It names the cause of each syntax error, counts
// values against the limits, and turns JSON as people write it into the strict kind.
#pragma once

#include "base/array.h"
#include "base/diagnostics.h"

enum { MOST_VALUES = 25000000, DEEPEST_JSON = 64 };

// Neighbouring items of a long top-level list. Places are offsets into the text.
typedef struct {
    size_t list;       // the list's opening bracket
    size_t start, end; // of the first item, and after the last
    size_t count;
    size_t values;
} ItemRun;

typedef struct {
    char *strict;  // a copy with comments and trailing commas blanked; NULL if there were none
    size_t values; // start it at the number already read, as the limit is on the whole scene
    size_t tables;
    ARRAY(ItemRun) runs;
} Outline;

// Checks the value that fills `text` from `offset` to `size`, where a zero follows. `start` is the
// place of the text's first byte. The caller releases the outline, whatever the result.
bool syntax_check(const char *text, size_t offset, size_t size, Location start, Outline *outline,
                  Diagnostics *diagnostics);
