#include "support/check.h"

#include "base/file.h"

#include <ftw.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char scratch_folder[] = "/tmp/diorama-test-XXXXXX";
static Arena scratch_paths;

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", expression, actual, tolerance, expected);
    _fail(file, line);
}

static void print_problems(const Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++)
        print_error("%s", diagnostics_get(diagnostics, i).text);
}

void assert_reported(const Diagnostics *diagnostics, const char *fragment) {
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++)
        if (strstr(diagnostics_get(diagnostics, i).text, fragment))
            return;
    print_problems(diagnostics);
    fail_msg("no problem says: %s", fragment);
}

void assert_nothing_reported(const Diagnostics *diagnostics) {
    print_problems(diagnostics);
    assert_int_equal(diagnostics_count(diagnostics), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&scratch_paths);
}

const char *scratch_path(const char *name) {
    if (!scratch_paths.newest) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    return arena_format(&scratch_paths, "%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        mkdir(arena_format(&scratch_paths, "%s%.*s", scratch_path(""), (int)(slash - name), name),
              0700);
    const char *path = scratch_path(name);
    Diagnostics *diagnostics = diagnostics_create();
    file_write(path, bytes, size, diagnostics);
    assert_nothing_reported(diagnostics);
    diagnostics_destroy(diagnostics);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *scratch_png(const char *name, int width, int height, int channels,
                        const uint8_t *pixels) {
    const char *path = scratch_text(name, "");
    assert_true(stbi_write_png(path, width, height, channels, pixels, 0));
    return path;
}
