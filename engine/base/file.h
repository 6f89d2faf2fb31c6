// Every file that the engine reads or writes goes through here.
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"

// A file, and the place in the scene that names it.
typedef struct {
    const char *path; // ready to open; NULL when none was given
    Location where;
} FileName;

// From malloc, with a zero after the last byte. `bytes` is NULL on failure.
typedef struct {
    uint8_t *bytes;
    size_t size;
} FileContents;

// False, after an error, for a file outside the root that `diagnostics` has.
bool file_check_root(FileName file, Diagnostics *diagnostics);

// Reads a regular file of at most `size_limit` bytes. A missing file gets the nearest name in its
// folder as a suggestion.
FileContents file_read(FileName file, size_t size_limit, Diagnostics *diagnostics);
// The same whatever the root is, for a path that the engine itself chose.
FileContents file_read_trusted(FileName file, size_t size_limit, Diagnostics *diagnostics);

bool file_exists(const char *path);
bool file_is_writable(const char *path);
// 0 if there is no such file.
size_t file_size(const char *path);
// `path`, or the one whose file name differs from it only in letter case, as Windows allows. NULL
// if there is neither, or it is a folder.
const char *file_in_any_case(Arena *arena, const char *path);

// A number that changes when the file is written, replaced, made or removed.
uint64_t file_stamp(const char *path);

// The file appears whole or not at all: an older file of that name survives any failure.
bool file_write(const char *path, const void *bytes, size_t size, Diagnostics *diagnostics);

// Where `written` leads when it is named inside `referrer`. A backslash counts as a slash.
char *path_resolve(Arena *arena, const char *referrer, const char *written);
// The part after the last slash.
const char *path_file_name(const char *path);
// The NAME of "host:NAME", which is no file but something that the host program supplies; else
// NULL.
const char *path_supplied_name(const char *path);
// Absolute, and through no link. From malloc; NULL if there is no such file.
char *path_real(const char *path);
