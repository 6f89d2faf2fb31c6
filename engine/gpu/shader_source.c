#include "gpu/shader_source.h"

#include "gpu/embedded_shaders.h"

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

ShaderSource shader_source_assemble(const char *file, const char *defines) {
    ShaderSource source = {0};
    text_append(&source.text, "#version 330 core\n%s", defines);
    paste(&source, find_file(file, strlen(file)));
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

void shader_source_report(const ShaderSource *source, const char *log, Diagnostics *diagnostics) {
    for (const char *message = log; *message; message += strspn(message, "\n")) {
        int length = (int)strcspn(message, "\n");
        size_t number = find_line_number(message, message + length);
        size_t file = MIN(MAX(number / LINES_PER_FILE, 1), source->files.count) - 1;
        report_error(diagnostics, NOWHERE, "%s:%zu: %.*s", source->files.items[file],
                     number % LINES_PER_FILE, length, message);
        message += length;
    }
}
