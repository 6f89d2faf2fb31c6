#include "base/file.h"

#include "base/random.h"
#include "base/root.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_resolve(Arena *arena, const char *referrer, const char *written) {
    bool absolute = written[0] == '/' || written[0] == '\\';
    int folder_length = absolute ? 0 : (int)(path_file_name(referrer) - referrer);
    char *path = arena_format(arena, "%.*s%s", folder_length, referrer, written);
    for (char *slash = path + folder_length; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

const char *path_supplied_name(const char *path) {
    static const char prefix[] = "host:";
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : NULL;
}

char *path_real(const char *path) {
    return realpath(path, NULL);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

size_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

const char *file_in_any_case(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? NULL : path;
    const char *found = NULL;
    DIR *folder = opendir(path_resolve(arena, path, "."));
    if (!folder)
        return NULL;
    for (struct dirent *entry; !found && (entry = readdir(folder));)
        if (text_matches(entry->d_name, path_file_name(path)))
            found = path_resolve(arena, path, entry->d_name);
    closedir(folder);
    return found;
}

static void report_missing(FileName file, Diagnostics *diagnostics) {
    Arena arena = {0};
    Suggestion suggestion = {.typed = path_file_name(file.path)};
    const char *beside = path_resolve(&arena, file.path, ".");
    // Thousands of missing files in a folder of thousands would take minutes to match.
    bool suggests = diagnostics_error_count(diagnostics) < MOST_PROBLEMS &&
                    root_holds(diagnostics_root(diagnostics), beside);
    DIR *folder = suggests ? opendir(beside) : NULL;
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, suggestion.typed) != 0) // itself, if it is a broken link
            suggestion_consider(&suggestion, arena_copy_text(&arena, entry->d_name));
    bool is_of_case = suggestion.best && suggestion.distance == 0;
    report_error(diagnostics, file.where, "cannot find \"%s\"%s%s", file.path,
                 did_you_mean(suggestion.best).text,
                 is_of_case ? " Letter case matters in file names" : "");
    if (folder)
        closedir(folder);
    arena_free(&arena);
}

static FileContents read_open_file(int descriptor, FileName file, size_t size_limit,
                                   Diagnostics *diagnostics) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        report_error(diagnostics, file.where, "\"%s\" is not a regular file", file.path);
        return (FileContents){0};
    }
    size_t size = (size_t)status.st_size, available = memory_available() / 2;
    if (size > MIN(size_limit, available)) {
        report_error(diagnostics, file.where, "\"%s\" is %zu MB; the limit is %zu MB", file.path,
                     size >> 20, MIN(size_limit, available) >> 20);
        return (FileContents){0};
    }
    FileContents contents = {.bytes = NEW(uint8_t, size + 1)};
    ssize_t got;
    while ((got = read(descriptor, contents.bytes + contents.size, size - contents.size)) > 0)
        contents.size += (size_t)got;
    if (got == 0)
        return contents;
    report_error(diagnostics, file.where, "cannot read \"%s\": %s", file.path, strerror(errno));
    free(contents.bytes);
    return (FileContents){0};
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t changed = hash_pair((uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec);
    return hash_pair(hash_pair(status.st_ino, (uint64_t)status.st_size), changed);
}

bool file_check_root(FileName file, Diagnostics *diagnostics) {
    const char *root = diagnostics_root(diagnostics);
    return root_holds(root, file.path) ||
           report_error(diagnostics, file.where, "\"%s\" leads outside the root folder \"%s\"",
                        file.path, root);
}

FileContents file_read(FileName file, size_t size_limit, Diagnostics *diagnostics) {
    return file_check_root(file, diagnostics) ? file_read_trusted(file, size_limit, diagnostics)
                                              : (FileContents){0};
}

FileContents file_read_trusted(FileName file, size_t size_limit, Diagnostics *diagnostics) {
    if (path_supplied_name(file.path)) {
        report_error(diagnostics, file.where,
                     "this must be a file; only a model or a texture can be \"%.80s\"", file.path);
        return (FileContents){0};
    }
    // Stamped first, so that a save during the reading is noticed.
    diagnostics_note_file(diagnostics, (FileUse){file.path, file_stamp(file.path)});
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    int descriptor = open(file.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) {
        FileContents contents = read_open_file(descriptor, file, size_limit, diagnostics);
        close(descriptor);
        return contents;
    }
    if (errno == ENOENT)
        report_missing(file, diagnostics);
    else
        report_error(diagnostics, file.where, "cannot open \"%s\": %s", file.path, strerror(errno));
    return (FileContents){0};
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size) {
    if (!stream)
        return false;
    bool written = fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

static bool replace_file(const char *path, const void *bytes, size_t size) {
    Text draft = {0};
    text_append(&draft, "%s.%ld.part", path, (long)getpid());
    FILE *stream = fopen(draft.items, "wbx");
    struct stat old;
    if (stream && stat(path, &old) == 0) // a private file stays private
        fchmod(fileno(stream), old.st_mode & 0777);
    bool replaced = write_and_close(stream, bytes, size) && rename(draft.items, path) == 0;
    int cause = errno;
    if (!replaced)
        unlink(draft.items);
    ARRAY_FREE(draft);
    errno = cause;
    return replaced;
}

bool file_write(const char *path, const void *bytes, size_t size, Diagnostics *diagnostics) {
    // Renaming over a link, a device or a pipe would destroy it instead of writing to it.
    char *linked = realpath(path, NULL);
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    bool written = special ? write_and_close(fopen(path, "wb"), bytes, size)
                           : replace_file(linked ? linked : path, bytes, size);
    if (!written)
        report_error(diagnostics, NOWHERE, "cannot write \"%s\": %s", path, strerror(errno));
    free(linked);
    return written;
}
