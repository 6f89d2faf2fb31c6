// For tools, such as the diorama program.
#include "api/handles.h"

#include "asset/image.h"
#include "asset/picture_file.h"
#include "base/file.h"
#include "format/schema.h"
#include "scene/tables.h"

const char *diorama_suggest(const char *typed, const char *const *words, size_t count) {
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&suggestion, words[i]);
    return suggestion.best;
}

char *diorama_schema(void) {
    return schema_write(&scene_table);
}

bool diorama_save_pixels(const char *path, int width, int height, const uint8_t *pixels,
                         DioramaReport *report) {
    if (MIN(width, height) < 1 || MAX(width, height) > LARGEST_IMAGE)
        return report_error(report->diagnostics, NOWHERE,
                            "cannot save a picture of %dx%d; each side must be from 1 to %d", width,
                            height, LARGEST_IMAGE);
    return picture_save(path, width, height, pixels, report->diagnostics);
}

bool diorama_write_file(const char *path, const void *bytes, size_t size, DioramaReport *report) {
    return file_write(path, bytes, size, report->diagnostics);
}
