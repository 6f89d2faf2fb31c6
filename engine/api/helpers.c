#include "api/handles.h"

#include "base/file.h"
#include "base/text.h"

const char *diorama_suggest(const char *typed, const char *const *words, size_t count) {
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&suggestion, words[i]);
    return suggestion.best;
}

bool diorama_write_file(const char *path, const void *bytes, size_t size, DioramaReport *report) {
    return file_write(path, bytes, size, report->diagnostics);
}
