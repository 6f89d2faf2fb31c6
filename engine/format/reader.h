// Fills structs from JSON by walking their field tables. Every function here that returns false
// or NULL has reported why, and reading goes on after it so that one run shows every problem.
#pragma once

#include "base/map.h"
#include "base/workers.h"
#include "format/address.h"
#include "format/document.h"
#include "format/field.h"

#include <stdatomic.h>

enum { MOST_KEYS = 64 }; // of one type of one table

// What one type of one table comes to, worked out once.
typedef struct {
    const Field *fields[MOST_KEYS]; // the table's own, then those of the type's details
    int own_count, count;
    uint64_t required; // a bit for each of `fields`
    const Table *details;
    const void *defaults; // points to the default details, which all that change none share
} Layout;

// A thing that has a name in a catalog, such as a material or a prefab.
typedef struct Definition {
    const cJSON *json;
    void *thing; // NULL until it has been read, and if that failed
    const struct Definition *base;
    int type, depth;
    bool started, finished;
    bool has_twin; // another name differs from this one only in letter case
} Definition;

typedef struct {
    const Table *table;
    Layout *layouts; // by type
    const Field *base_field;
    Map names, folded_names;
    ARRAY(Definition) definitions;
} TableState;

// The innermost list item or definition that is being read.
typedef struct {
    const cJSON *json;
    uint64_t place; // a hash of the way down to it
} Owner;

// Threads share all of it but `arena` and `collected`; catalogs are complete before they start.
struct Reader {
    const Document *document;
    Diagnostics *diagnostics;
    Workers *workers;
    struct ShaderLibrary *shaders;
    atomic_bool *found_track; // may be NULL
    ARRAY(TableState *) tables;
    const Table *table; // the one being read
    Owner owner;
    int definition_depth;
    Arena arena; // holds everything that is read
    ARRAY(void *) collected;
};

// Fill in the first five members, then call this with the table that leads to all the others.
void reader_prepare(Reader *reader, const Table *root);
// Take `arena` and `collected` out first, to keep what was read.
void reader_free(Reader *reader);
TableState *reader_table_state(const Reader *reader, const Table *table);
// What a table with only its type reads as. For tables whose defaults hold no pointers.
void table_default(const Table *table, int type, void *thing);

bool read_thing(Reader *reader, const Table *table, const cJSON *json, void *thing);
// Reads `definition->json` into a new thing. What it lacks, its users may still give.
void read_definition(Reader *reader, const Table *table, Definition *definition);
// The definition that the string `name` stands for, read if it has not been yet.
const Definition *catalog_find(Reader *reader, const Table *table, const cJSON *name);

// For a random thing that is given none: from its owner's name, else its owner's place.
double reader_default_seed(const Reader *reader);

// Of what has been read, with the things that its catalogs name. It lacks only an arena.
Directory reader_directory(Reader *reader, const Table *table, Node *root);

// One key's value, which may be a list or a track, into its member of the struct at `node`.
bool read_field(Reader *reader, const Field *field, const cJSON *json, Node *node);
bool read_list(Reader *reader, const Field *field, const cJSON *json, void *member);
bool read_track(Reader *reader, const Field *field, const cJSON *json, Node *node);
// The parts of a value whose kind is made of numbers.
bool read_numbers(Reader *reader, const Field *field, const cJSON *json, double parts[3]);
bool read_color(Reader *reader, const Field *field, const cJSON *json, double parts[3]);
// NULL past the last.
const char *color_name(size_t index);
void store_numbers(const Kind *kind, const double parts[3], void *member);
void load_numbers(const Kind *kind, const void *member, double parts[3]);

// `expected` is as in Kind.description.
bool report_wrong_kind(Reader *reader, const Field *field, const char *expected, const cJSON *json);
bool report_repeated_key(const Document *document, const cJSON *member);
// "unknown WHAT "word" in PLACE", with the nearest of the words that `suggestion` was offered.
bool report_unknown(Reader *reader, Location where, const char *what, const char *place,
                    const Suggestion *suggestion);
// Where the key's value is, or the table itself if it lacks the key.
Location member_place(const cJSON *json, const char *key);
