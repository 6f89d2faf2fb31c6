// The texts that a scene is read from, and their cJSON trees. cJSON keeps no positions, so each
// node's `valueint`, which nothing else here uses, is stamped with its Location.
#pragma once

#include "base/array.h"
#include "base/file.h"

#include <cjson/cJSON.h>

enum { LARGEST_SCENE_FILE = 256 << 20 };

typedef struct {
    const char *path; // anchors relative paths; empty for an option, whose paths start from here
    Location start;
    const char *text; // strict JSON once parsed
    size_t size;
    char *copy;          // `text`, if that is not the one that the diagnostics hold
    const char *written; // with its comments
    bool has_order_mark; // which neither text holds
    uint64_t stamp;      // of the file; see file_stamp
} Source;

// Start with {.diagnostics = ...}.
typedef struct {
    Diagnostics *diagnostics;
    ARRAY(Source) sources;
    size_t bytes, values, memory; // of all sources, against the limits
    size_t values_in_runs;        // at most this many are not yet nodes
    Arena arena;
} Document;

void document_free(Document *document);

// Takes over `contents`. NULL after an error. Long top-level lists of tables are left as runs.
cJSON *document_parse_file(Document *document, const char *path, FileContents contents);
// Registers the text of a command-line option, and gives the place of its first byte.
Location document_add_option(Document *document, const char *option, const char *text);
// The JSON from `where` to the end of that option. NULL after an error.
cJSON *document_parse_option(Document *document, Location where);

// NULL for NOWHERE.
const Source *document_source(const Document *document, Location where);
Location document_key_place(const Document *document, const cJSON *member);

// A run is a node that stands for several items of a list which are still text. Parsing them one
// at a time means that the tree of a huge scene never exists whole.
static inline bool json_is_run(const cJSON *item) {
    return item->type == cJSON_Raw;
}

static inline size_t json_items_in(const cJSON *item) {
    return json_is_run(item) ? (size_t)item->valuedouble : 1;
}

// Parses the item of a run that is at `*where`, and moves that on to the next one.
cJSON *document_parse_item(const Document *document, Location *where);
// Replaces the runs of a list with their items. False, after an error, if they would not fit.
bool document_expand_runs(const Document *document, cJSON *list);

static inline Location json_place(const cJSON *json) {
    return (Location)json->valueint;
}

// Gives one place to a node and all inside it, and returns it.
cJSON *json_placed(cJSON *json, Location where);
// A text of the engine's own: JSON, or else a bare word.
cJSON *json_from_constant(const char *text, Location where);
// The member with that key in any letter case; NULL if it is absent or null.
cJSON *json_member(const cJSON *table, const char *key);
// Adds the member, in place of any with that key, and returns it.
cJSON *json_put(cJSON *table, const char *key, cJSON *value);
