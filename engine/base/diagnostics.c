#include "base/diagnostics.h"

#include "base/arena.h"
#include "base/text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// Generated scenes are often one enormous line, so an excerpt shows only this much either side.
enum { EXCERPT_REACH = 60 };

typedef struct {
    const char *file;
    char *text;
    size_t size;
    Location start;
} Source;

typedef struct {
    Location where;
    Problem problem;
} Entry;

struct Diagnostics {
    pthread_mutex_t lock;
    Arena arena;
    ARRAY(Source) sources;
    Location next_start;
    Entry entries[MOST_PROBLEMS];
    size_t entry_count;
    atomic_size_t error_count, report_count;
    ARRAY(FileUse) files;
    const char *root;
};

Diagnostics *diagnostics_create(void) {
    Diagnostics *diagnostics = NEW(Diagnostics, 1);
    pthread_mutex_init(&diagnostics->lock, NULL);
    diagnostics->next_start = NOWHERE + 1;
    return diagnostics;
}

void diagnostics_destroy(Diagnostics *diagnostics) {
    if (!diagnostics)
        return;
    FOR_EACH (source, diagnostics->sources)
        free(source->text);
    ARRAY_FREE(diagnostics->sources);
    ARRAY_FREE(diagnostics->files);
    arena_free(&diagnostics->arena);
    pthread_mutex_destroy(&diagnostics->lock);
    free(diagnostics);
}

Location diagnostics_add_source(Diagnostics *diagnostics, const char *file, char *text,
                                size_t size) {
    pthread_mutex_lock(&diagnostics->lock);
    Source source = {arena_copy_text(&diagnostics->arena, file), text, size,
                     diagnostics->next_start};
    ARRAY_PUSH(diagnostics->sources, source);
    diagnostics->next_start += (Location)size + 1;
    pthread_mutex_unlock(&diagnostics->lock);
    return source.start;
}

Location diagnostics_quote_source(Diagnostics *diagnostics, const char *file, const char *text) {
    Location start = NOWHERE;
    size_t size = strlen(text);
    pthread_mutex_lock(&diagnostics->lock);
    FOR_EACH (source, diagnostics->sources)
        if (source->size == size && strcmp(source->file, file) == 0 &&
            strcmp(source->text, text) == 0)
            start = source->start;
    pthread_mutex_unlock(&diagnostics->lock);
    return start != NOWHERE
               ? start
               : diagnostics_add_source(diagnostics, file, memory_copy(text, size), size);
}

bool diagnostics_same_source(Diagnostics *diagnostics, Location a, Location b) {
    bool same = true;
    pthread_mutex_lock(&diagnostics->lock);
    FOR_EACH (source, diagnostics->sources)
        same &= (a < source->start) == (b < source->start);
    pthread_mutex_unlock(&diagnostics->lock);
    return same;
}

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

static int count_characters(const char *from, const char *to) {
    int count = 0;
    while (from < to)
        count += starts_character(*from++);
    return count;
}

static const char *token_end(const char *token, const char *limit) {
    const char *end = token + 1;
    if (*token == '"') {
        while (end < limit && *end != '"')
            end += *end == '\\' ? 2 : 1;
        return MIN(end + 1, limit);
    }
    while (end < limit && !strchr(" \t,:[]{}", *token) && !strchr(" \t,:[]{}", *end))
        end++;
    return MIN(end, limit);
}

static void append_excerpt(Text *text, int line, const char *line_start, const char *token) {
    const char *from = token - MIN(token - line_start, EXCERPT_REACH), *to = token;
    while (*to && *to != '\n' && *to != '\r' &&
           (to - token < EXCERPT_REACH || !starts_character(*to)))
        to++;
    while (from < token && !starts_character(*from))
        from++;
    const char *cut = from > line_start ? "..." : "";
    text_append(text, "%5d | %s", line, cut);
    for (const char *byte = from; byte < to; byte++) // control codes must not reach a terminal
        text_append(text, "%c", (unsigned char)*byte < ' ' ? ' ' : *byte);
    text_append(text, "\n      | %*s^", (int)strlen(cut) + count_characters(from, token), "");
    for (int i = 1; token < to && i < count_characters(token, token_end(token, to)); i++)
        text_append(text, "~");
    text_append(text, "\n");
}

static Problem describe(Diagnostics *diagnostics, Location where, bool is_error,
                        const char *message) {
    Problem problem = {.is_error = is_error,
                       .message = arena_copy_text(&diagnostics->arena, message)};
    const char *severity = is_error ? "error" : "warning";
    Text text = {0};
    FOR_EACH (source, diagnostics->sources) {
        if (where < source->start || where - source->start > source->size)
            continue;
        const char *token = source->text + (where - source->start), *line_start = source->text;
        problem.file = source->file;
        problem.line = 1;
        for (const char *end; (end = memchr(line_start, '\n', (size_t)(token - line_start)));) {
            line_start = end + 1;
            problem.line++;
        }
        problem.column = count_characters(line_start, token) + 1;
        text_append(&text, "%s:%d:%d: %s: %s\n", problem.file, problem.line, problem.column,
                    severity, message);
        append_excerpt(&text, problem.line, line_start, token);
    }
    if (!problem.file)
        text_append(&text, "diorama: %s: %s\n", severity, message);
    problem.text = arena_copy_text(&diagnostics->arena, text.items);
    ARRAY_FREE(text);
    return problem;
}

static void insert(Diagnostics *diagnostics, Location where, bool is_error, const char *message) {
    // Warnings leave room, so that a failed load always shows why.
    if (diagnostics->entry_count >= (is_error ? MOST_PROBLEMS : MOST_PROBLEMS / 2))
        return;
    Entry *entry = diagnostics->entries, *end = entry + diagnostics->entry_count;
    for (; entry < end && entry->where <= where; entry++)
        if (entry->where == where && strcmp(entry->problem.message, message) == 0)
            return;
    memmove(entry + 1, entry, (size_t)(end - entry) * sizeof *entry);
    *entry = (Entry){where, describe(diagnostics, where, is_error, message)};
    diagnostics->entry_count++;
}

__attribute__((format(printf, 4, 0))) static void report(Diagnostics *diagnostics, Location where,
                                                         bool is_error, const char *format,
                                                         va_list arguments) {
    Text message = {0};
    text_append_list(&message, format, arguments);
    FOR_EACH (byte, message) // it may quote the user's text
        *byte = (unsigned char)*byte < ' ' ? ' ' : *byte;
    pthread_mutex_lock(&diagnostics->lock);
    diagnostics->error_count += is_error;
    diagnostics->report_count++;
    insert(diagnostics, where, is_error, message.items);
    pthread_mutex_unlock(&diagnostics->lock);
    ARRAY_FREE(message);
}

bool report_error(Diagnostics *diagnostics, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, where, true, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Diagnostics *diagnostics, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, where, false, format, arguments);
    va_end(arguments);
}

size_t diagnostics_error_count(const Diagnostics *diagnostics) {
    return diagnostics->error_count;
}

size_t diagnostics_count(const Diagnostics *diagnostics) {
    return diagnostics->entry_count;
}

Problem diagnostics_get(const Diagnostics *diagnostics, size_t index) {
    return diagnostics->entries[index].problem;
}

size_t diagnostics_report_count(const Diagnostics *diagnostics) {
    return diagnostics->report_count;
}

void diagnostics_note_file(Diagnostics *diagnostics, FileUse file) {
    pthread_mutex_lock(&diagnostics->lock);
    file.path = arena_copy_text(&diagnostics->arena, file.path);
    ARRAY_PUSH(diagnostics->files, file);
    pthread_mutex_unlock(&diagnostics->lock);
}

size_t diagnostics_file_count(Diagnostics *diagnostics) {
    pthread_mutex_lock(&diagnostics->lock);
    size_t count = diagnostics->files.count;
    pthread_mutex_unlock(&diagnostics->lock);
    return count;
}

FileUse diagnostics_file(Diagnostics *diagnostics, size_t index) {
    pthread_mutex_lock(&diagnostics->lock);
    FileUse file = diagnostics->files.items[index];
    pthread_mutex_unlock(&diagnostics->lock);
    return file;
}

void diagnostics_set_root(Diagnostics *diagnostics, const char *root) {
    diagnostics->root = root;
}

const char *diagnostics_root(const Diagnostics *diagnostics) {
    return diagnostics->root;
}
