#include "gpu/shader_source.h"

#include "gpu/embedded_shaders.h"
#include "gpu/freezing.h"

#include <assert.h>
#include <string.h>

// Drivers lose #line's file number in some messages, so the file is folded into the line number.
enum { LINES_PER_FILE = 100000 };

static const EmbeddedShader *find_file(const char *name, size_t length) {
    const EmbeddedShader *file = EMBEDDED_SHADERS;
    while (file->name && (strlen(file->name) != length || memcmp(file->name, name, length) != 0))
        file++;
    assert(file->name && "a shader names a file that is not under shaders/");
    return file;
}

static void paste(ShaderSource *source, const EmbeddedShader *file) {
    static const char directive[] = "#include \"";
    FOR_EACH (pasted, source->files)
        if (*pasted == file->name)
            return;
    ARRAY_PUSH(source->files, file->name);
    size_t number = source->files.count * LINES_PER_FILE + 1;
    text_append(&source->text, "#line %zu // %s\n", number, file->name);
    for (const char *line = file->text; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, directive, strlen(directive)) == 0) {
            const char *name = line + strlen(directive);
            paste(source, find_file(name, strcspn(name, "\"")));
            text_append(&source->text, "#line %zu // %s\n", number + 1, file->name);
        } else {
            text_append(&source->text, "%.*s\n", (int)length, line);
        }
        line += length + (line[length] == '\n');
    }
}

static void paste_named(ShaderSource *source, const char *file) {
    paste(source, find_file(file, strlen(file)));
}

static void paste_user_code(ShaderSource *source, const UserShader *user) {
    text_append(&source->text, "%s%s", user->extensions, user->inputs);
    paste_named(source, "user/prelude.glsl");
    ARRAY_PUSH(source->files, NULL);
    text_append(&source->text, "#line %zu\n%s", source->files.count * LINES_PER_FILE + 1,
                user->code);
}

ShaderSource shader_source_assemble(const char *file, const char *defines, const UserShader *user) {
    ShaderSource source = {.user = user};
    text_append(&source.text, "#version 330 core\n");
    if (user)
        paste_user_code(&source, user);
    text_append(&source.text, "%s", defines);
    size_t start = source.text.count;
    paste_named(&source, file);
    freezing_apply(&source.text, start, defines);
    return source;
}

void shader_source_free(ShaderSource *source) {
    ARRAY_FREE(source->text);
    ARRAY_FREE(source->files);
}

// Each driver words its messages differently, but the first large number in one is its line.
static size_t find_line_number(const char *message, const char *end) {
    while ((message += strcspn(message, "123456789")) < end) {
        char *after;
        size_t number = strtoul(message, &after, 10);
        if (number > LINES_PER_FILE)
            return number;
        message = after;
    }
    return 0;
}

// What a message says after its place and its severity, with the user's names as they were typed.
static Text complaint_in(const char *message) {
    const char *severity = strstr(message, "error"), *colon = strstr(message, ": ");
    colon = severity && strstr(severity, ": ") ? strstr(severity, ": ") : colon;
    Text complaint = {0};
    const char *rest = colon ? colon + 2 : message;
    for (const char *prefix; (prefix = strstr(rest, USER_PREFIX));) {
        text_append(&complaint, "%.*s", (int)(prefix - rest), rest);
        rest = prefix + strlen(USER_PREFIX);
    }
    const char *list = strstr(rest, "; candidates are"); // it follows in messages that are left out
    text_append(&complaint, "%.*s", (int)(list ? (size_t)(list - rest) : strlen(rest)), rest);
    return complaint;
}

// A `line` of 0 is in the engine's code, which fails if it cannot call the user's entry point.
static void report_to_user(const UserShader *user, size_t line, const char *message,
                           Diagnostics *diagnostics) {
    for (int entry = 0; entry < ENTRY_COUNT && line == 0; entry++)
        line = user->entry_lines[entry];
    Text complaint = complaint_in(message), quoted = {0};
    const char *quote = strpbrk(complaint.items, "`'\"");
    text_append(&quoted, "%.*s", quote ? (int)strcspn(quote + 1, "'\"(") : 0,
                quote ? quote + 1 : "");
    report_error(diagnostics, user_shader_place(user, line, quoted.items, diagnostics), "%s",
                 complaint.items);
    ARRAY_FREE(complaint);
    ARRAY_FREE(quoted);
}

void shader_report_linking(const UserShader *user, const char *log, Diagnostics *diagnostics) {
    report_to_user(user, 0, log, diagnostics);
}

void shader_source_report(const ShaderSource *source, const char *log, Diagnostics *diagnostics) {
    Arena arena = {0};
    size_t blamed = SIZE_MAX;
    char *rest;
    for (char *message = strtok_r(arena_copy_text(&arena, log), "\n", &rest); message;
         message = strtok_r(NULL, "\n", &rest)) {
        size_t number = find_line_number(message, message + strlen(message));
        size_t file = MIN(MAX(number / LINES_PER_FILE, 1), source->files.count) - 1;
        const char *name = source->files.items[file];
        size_t line = number % LINES_PER_FILE;
        if (!source->user) {
            report_error(diagnostics, NOWHERE, "%s:%zu: %s", name, line, message);
            continue;
        }
        // Further errors on a line, or in the engine's code, follow from the first.
        bool is_echo = blamed != SIZE_MAX && (name || line == blamed);
        if (is_echo || strstr(message, " warning") || strstr(message, "WARNING"))
            continue;
        blamed = name ? 0 : line;
        report_to_user(source->user, blamed, message, diagnostics);
    }
    arena_free(&arena);
}
