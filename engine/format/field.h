// Field tables: the one description of the scene format. Each key is declared once, and reading,
// checking, suggestions, tracks, settings and the reference page all walk the declarations.
#pragma once

#include "base/text.h"
#include "format/node.h"

#include <cjson/cJSON.h>

typedef struct Children Children;
typedef struct Field Field;
typedef struct Reader Reader;
typedef struct Table Table;

typedef enum { STORED_FLOAT, STORED_DOUBLE, STORED_INT } Storage;

// A kind of value: how it is written, and how it is held.
typedef struct {
    const char *description; // as in "expected ..."
    size_t size;             // of the member; 0 where that is the size of the field's table
    bool (*read)(Reader *reader, const Field *field, const cJSON *json, void *member);
    const char *schema; // JSON Schema with ' for ", for a kind that format/schema.c does not know
    const Children *children; // see format/address.h; NULL for most
    // The rest is for kinds made of numbers.
    int parts;
    Storage storage;
    bool whole;       // no fractions
    bool one_for_all; // a single number may stand for every part
    bool ordered;     // the second part is at least the first
} Kind;

// One of the fixed words that a key takes. Its index is the value of the enum that holds it.
typedef struct {
    const char *word;
    const char *doc;
    const char *example;  // for a `type`: JSON of some other keys, with ' for "
    const char *alias;    // another spelling
    const Table *details; // for a `type` whose own keys go into a struct apart
} Word;

struct Field {
    const char *key;
    const Kind *kind;
    size_t offset, size; // of the member
    // JSON or a bare word. Without one, a float or double is NaN and anything else is zero.
    const char *fallback;
    const char *doc;
    double min, max; // of each number; when both are 0, plus and minus LARGEST_NUMBER
    bool above_min;  // `min` itself is out of range
    bool animated;
    bool required;
    uint32_t types;     // the TYPE() bits of the types that have this key; 0 for all
    size_t most;        // not 0: the member is a LIST of `kind`, with at most this many items
    const Word *words;  // ended by {0}
    const Table *table; // of a value that is itself a table
};

// Describes a struct that starts with a Node. Keys are read in the order of `fields`. If the first
// is "type", its word decides which of the others apply.
struct Table {
    const char *name;
    const char *doc;
    const char *example; // for one with no types: JSON of some keys, with ' for "
    size_t size;
    const Field *fields;   // ended by {0}
    const char *shorthand; // a bare string stands for a table with only this key
    size_t details_offset; // of the pointer to the type's details
    bool collected;        // the reader lists every one that it makes
    // Checks what no one key can, once all have been read without error.
    bool (*finish)(Reader *reader, void *thing, const cJSON *json);
};

#define LARGEST_NUMBER 1e9 // leaves floats room to multiply

// KEY(struct, member, kind, default, doc line, options...), with the options below.
#define KEY(Type, member, ...) KEY_AS(#member, Type, member, __VA_ARGS__)
#define KEY_AS(name, Type, member, kind_name, default_text, ...)                                   \
    {                                                                                              \
        .key = (name), .kind = &kind_name##_kind, .offset = offsetof(Type, member),                \
        .size = sizeof(((Type *)0)->member), .fallback = (default_text), .doc = __VA_ARGS__        \
    }
// A key that fills no member.
#define BARE_KEY(name, kind_name, ...)                                                             \
    { .key = (name), .kind = &kind_name##_kind, .doc = __VA_ARGS__ }
#define NAME_KEY(Type) KEY_AS("name", Type, node.name, text, NULL, "What references call it.")

#define ANIMATED .animated = true
#define REQUIRED .required = true
#define WITHIN(low, high) .min = (low), .max = (high)
#define ABOVE(low, high) WITHIN(low, high), .above_min = true
#define POSITIVE ABOVE(0, LARGEST_NUMBER)
#define NOT_NEGATIVE WITHIN(0, LARGEST_NUMBER)
#define SHARE WITHIN(0, 1)
#define ANY_SEED WITHIN(-1e15, 1e15)
#define LIST_OF(at_most) .most = (at_most)
#define WORDS(list) .words = (list)
#define TABLE(described_by) .table = (&(described_by))
#define TYPE(type) (1U << (type))
#define ONLY(type_bits) .types = (type_bits)

// The kinds, and the type of member that each fills.
extern const Kind number_kind;    // float
extern const Kind precise_kind;   // double
extern const Kind integer_kind;   // int
extern const Kind whole_kind;     // double, for a whole number that may be not given
extern const Kind vector2_kind;   // vec2s
extern const Kind vector3_kind;   // vec3s
extern const Kind point_kind;     // dvec3
extern const Kind scale2_kind;    // vec2s, from one number or two
extern const Kind scale3_kind;    // vec3s, from one number or three
extern const Kind range_kind;     // Range, from one number or two
extern const Kind interval_kind;  // double[2]
extern const Kind integers2_kind; // int[2]
extern const Kind integers3_kind; // int[3]
extern const Kind color_kind;     // vec3s, in linear light
extern const Kind flag_kind;      // bool
extern const Kind word_kind;      // an enum
extern const Kind word_pair_kind; // two enums, from one word or two
extern const Kind text_kind;      // const char *
extern const Kind path_kind;      // FileName
extern const Kind reference_kind; // Reference
extern const Kind item_kind;      // the table's struct
extern const Kind table_kind;     // a pointer to the table's struct
extern const Kind shared_kind;    // the same, from a table or from a name in its catalog
extern const Kind catalog_kind;   // nothing: gives names to things of one table
extern const Kind base_kind;      // nothing: names the thing of its catalog to start from
extern const Kind include_kind;   // nothing: see format/include.h
extern const Kind ignored_kind;   // nothing

static inline bool field_applies(const Field *field, int type) {
    return !field->types || field->types & TYPE(type);
}

// The words of the table's "type"; NULL if it has none.
const Word *table_types(const Table *table);
// The first field with that key in any letter case, for any type, details included; or NULL.
const Field *table_field(const Table *table, const char *key);
// The one that names a thing to start from, as `prefab` does; or NULL.
const Field *table_base_field(const Table *table);
// Appends the JSON of one of its types, or with NULL of the table itself, if that has an example.
void table_write_example(const Table *table, const Word *type, Text *text);
// Of one item, for a list.
size_t field_value_size(const Field *field);
// Whether it is written as a string that is not one of some fixed words.
bool field_takes_text(const Field *field);
void field_range(const Field *field, double *min, double *max);
// Whether one of its numbers may be this.
bool field_allows(const Field *field, double number);
// Appends words such as "from 0 to 1", or nothing for a field that takes any number.
void field_describe_range(const Field *field, Text *text);
// Appends the field's words, in quotes and apart by commas.
void field_describe_words(const Field *field, Text *text);
// Appends the words of those `types` that the bits stand for.
void describe_types(const Word *types, uint32_t type_bits, Text *text);
