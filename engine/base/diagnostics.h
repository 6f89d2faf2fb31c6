// Problems with the user's input, each tied to the place in a text that caused it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A byte in one of the registered texts, which are numbered end to end. It points at the start of
// a JSON token, and a message underlines that token.
typedef uint32_t Location;

#define NOWHERE ((Location)0)

enum { MOST_PROBLEMS = 100 }; // later ones are counted but not kept

typedef struct {
    bool is_error;       // otherwise a warning
    const char *file;    // NULL for a problem that is NOWHERE
    int line, column;    // from 1; a column counts characters
    const char *message; // one line
    const char *text;    // as a compiler prints it, with the source line and a final newline
} Problem;

// Several threads may report at once.
typedef struct Diagnostics Diagnostics;

Diagnostics *diagnostics_create(void);
void diagnostics_destroy(Diagnostics *diagnostics);

// Takes over `text`, which is from malloc and ends with a zero, and gives its first byte's place.
Location diagnostics_add_source(Diagnostics *diagnostics, const char *file, char *text,
                                size_t size);
// The same for a text that stays the caller's. However often it is given, it has one place.
Location diagnostics_quote_source(Diagnostics *diagnostics, const char *file, const char *text);
bool diagnostics_same_source(Diagnostics *diagnostics, Location a, Location b);

// The same message at the same place is kept once, however many copies of a prefab raise it.
// report_error returns false, so that a failing function can end with `return report_error(...)`.
__attribute__((format(printf, 3, 4))) bool report_error(Diagnostics *diagnostics, Location where,
                                                        const char *format, ...);
__attribute__((format(printf, 3, 4))) void report_warning(Diagnostics *diagnostics, Location where,
                                                          const char *format, ...);

// Grows with every call of report_error, so two readings tell whether a step failed.
size_t diagnostics_error_count(const Diagnostics *diagnostics);

// Likewise, with warnings.
size_t diagnostics_report_count(const Diagnostics *diagnostics);

// Problems are listed in the order of their places. They last as long as `diagnostics`.
size_t diagnostics_count(const Diagnostics *diagnostics);
Problem diagnostics_get(const Diagnostics *diagnostics, size_t index);

// A file that was read, or was looked for and missing. When it changes, so may the problems.
typedef struct {
    const char *path;
    uint64_t stamp; // see file_stamp
} FileUse;

void diagnostics_note_file(Diagnostics *diagnostics, FileUse file);
size_t diagnostics_file_count(Diagnostics *diagnostics);
FileUse diagnostics_file(Diagnostics *diagnostics, size_t index);

// While it is not NULL, files read with these diagnostics must lie in the folder `root`, which
// stays the caller's. It is kept here because no file can be read without them.
void diagnostics_set_root(Diagnostics *diagnostics, const char *root);
const char *diagnostics_root(const Diagnostics *diagnostics);
