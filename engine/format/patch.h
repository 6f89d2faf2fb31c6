// Writes settings into the text of a scene, and leaves every other byte as it was.
#pragma once

#include "format/document.h"
#include "format/field.h"

typedef struct {
    const char *path;
    Text text;
} PatchedFile;

// A zeroed one is empty.
typedef struct {
    ARRAY(PatchedFile) files; // only those that differ
    Arena arena;
} Patch;

// Gives the texts that read as `contents` and its includes do with the settings ("PATH=VALUE")
// applied. Takes over `contents`, and writes no file. Free the patch whatever the result.
bool patch_scene(Patch *patch, const Table *table, const char *path, FileContents contents,
                 const char *const *settings, size_t setting_count, Diagnostics *diagnostics);
void patch_free(Patch *patch);
