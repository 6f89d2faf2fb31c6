// Changes to one source's text, each in the style of what is around it.
#pragma once

#include "base/text.h"
#include "format/document.h"

typedef struct {
    Location from, to; // equal for an insertion
    Text text;
} Splice;

// In the order in which they were made.
typedef ARRAY(Splice) Splices;

// Puts `value` in place of the one at `where`.
void splice_value(Splices *splices, const Source *source, Location where, const cJSON *value);
// Adds `members`, and those that follow it, to the end of `table`, which is as the source has it.
void splice_members(Splices *splices, const Source *source, const cJSON *table,
                    const cJSON *members);
// The source with those of the splices that lie in it; no text at all if none does.
Text splices_apply(Splices *splices, const Source *source);
void splices_free(Splices *splices);
