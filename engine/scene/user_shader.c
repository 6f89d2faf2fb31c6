#include "scene/user_shader.h"

#include "base/lock.h"
#include "base/map.h"
#include "base/text.h"
#include "scene/glsl.h"

#include <string.h>

struct ShaderLibrary {
    Lock lock;
    Map shader_of_path;
    ARRAY(UserShader *) shaders; // one that could not be read has no `code`
    Arena arena;
};

// One shader's files on their way into one text.
typedef struct {
    UserShader *shader;
    Arena *arena;
    Diagnostics *diagnostics;
    Map real_paths;
    Text text, extensions;
} Pasting;

ShaderLibrary *shader_library_create(void) {
    ShaderLibrary *library = NEW(ShaderLibrary, 1);
    lock_create(&library->lock);
    return library;
}

void shader_library_destroy(ShaderLibrary *library) {
    FOR_EACH (shader, library->shaders) {
        ARRAY_FREE((*shader)->files);
        ARRAY_FREE((*shader)->lines);
        ARRAY_FREE((*shader)->uniforms);
    }
    ARRAY_FREE(library->shaders);
    map_free(&library->shader_of_path);
    arena_free(&library->arena);
    lock_destroy(&library->lock);
    free(library);
}

static Location place_in(ShaderFile file, const char *at, Diagnostics *diagnostics) {
    return diagnostics_quote_source(diagnostics, file.path, file.text) + (Location)(at - file.text);
}

Location user_shader_place(const UserShader *shader, size_t line, const char *word,
                           Diagnostics *diagnostics) {
    ShaderLine origin = shader->lines.items[MIN(MAX(line, 1), shader->lines.count) - 1];
    ShaderFile file = shader->files.items[origin.file];
    const char *start = file.text + origin.offset, *end = start + strcspn(start, "\n");
    for (Token token = glsl_token(start); token.start < end; token = token_after(token))
        if (token_is(token, word))
            return place_in(file, token.start, diagnostics);
    return place_in(file, start + strspn(start, " \t"), diagnostics);
}

// With no byte-order mark, and with each kind of line ending as a newline.
static char *plain_text(Arena *arena, const char *saved) {
    char *text = arena_copy_text(arena, saved + (strncmp(saved, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    char *end = text;
    for (const char *letter = text; *letter; letter++)
        if (letter[0] != '\r' || letter[1] != '\n')
            *end++ = *letter == '\r' ? '\n' : *letter;
    *end = '\0';
    return text;
}

// Drivers differ over what a comment may hold, so they are given none. NULL after an error.
static char *without_comments(const Pasting *pasting, ShaderFile file) {
    char *code = arena_copy_text(pasting->arena, file.text);
    for (char *at = code; *(at += strcspn(at, "/\""));) {
        char *end = at + 1;
        if (*at == '"') { // the path of an #include
            end += strcspn(end, "\"\n");
            at = end + (*end == '"');
            continue;
        }
        if (*end == '/')
            end += strcspn(end, "\n");
        else if (*end == '*' && (end = strstr(end + 1, "*/")))
            end += 2;
        if (!end) {
            report_error(pasting->diagnostics,
                         place_in(file, file.text + (at - code), pasting->diagnostics),
                         "this comment never ends");
            return NULL;
        }
        for (bool is_comment = end > at + 1; at < end; at++)
            *at = is_comment && *at != '\n' ? ' ' : *at;
    }
    return code;
}

static bool is_new_file(Pasting *pasting, const char *path) {
    char *real = path_real(path);
    uint32_t count = (uint32_t)pasting->real_paths.count;
    bool is_new = !real || map_intern(&pasting->real_paths, real, strlen(real), count) == count;
    free(real);
    return is_new;
}

static bool paste_file(Pasting *pasting, FileName name);

static bool paste_include(Pasting *pasting, ShaderFile file, const char *quote, Location where) {
    size_t length = *quote == '"' || *quote == '<' ? strcspn(quote + 1, "\">\n") : 0;
    if (length == 0 || !strchr("\">", quote[length + 1]) || !quote[length + 1])
        return report_error(pasting->diagnostics, where, "#include needs a path in quotes");
    const char *written = arena_format(pasting->arena, "%.*s", (int)length, quote + 1);
    return paste_file(pasting, (FileName){path_resolve(pasting->arena, file.path, written), where});
}

static bool paste_lines(Pasting *pasting, uint32_t index, const char *code) {
    UserShader *shader = pasting->shader;
    ShaderFile file = shader->files.items[index];
    Location start = place_in(file, file.text, pasting->diagnostics);
    for (const char *line = code, *end; *line; line = end + (*end == '\n')) {
        end = line + strcspn(line, "\n");
        const char *first = line + strspn(line, " \t");
        Token directive = *first == '#' ? glsl_token(first + 1) : (Token){first, 0};
        if (token_is(directive, "include")) {
            const char *quote = token_after(directive).start;
            if (!paste_include(pasting, file, quote, start + (Location)(quote - code)))
                return false;
        } else if (token_is(directive, "extension")) {
            text_append(&pasting->extensions, "%.*s\n", (int)(end - line), line);
        } else if (!token_is(directive, "version") && !token_is(directive, "line")) {
            text_append(&pasting->text, "%.*s\n", (int)(end - line), line);
            ARRAY_PUSH(shader->lines, (ShaderLine){index, (uint32_t)(line - code)});
        }
    }
    return true;
}

static bool paste_file(Pasting *pasting, FileName name) {
    UserShader *shader = pasting->shader;
    Diagnostics *diagnostics = pasting->diagnostics;
    if (!file_check_root(name, diagnostics))
        return false;
    if (!is_new_file(pasting, name.path))
        return true;
    if (shader->files.count == MOST_SHADER_FILES)
        return report_error(diagnostics, name.where, "a shader may have at most %d files",
                            MOST_SHADER_FILES);
    FileContents contents = file_read(name, LARGEST_SHADER_FILE, diagnostics);
    if (!contents.bytes)
        return false;
    bool is_text = strlen((char *)contents.bytes) == contents.size;
    ShaderFile file = {arena_copy_text(pasting->arena, name.path),
                       plain_text(pasting->arena, (char *)contents.bytes)};
    free(contents.bytes);
    if (!is_text)
        return report_error(diagnostics, name.where, "\"%s\" is not plain text; save it as UTF-8",
                            name.path);
    ARRAY_PUSH(shader->files, file);
    const char *code = without_comments(pasting, file);
    if (!code || !paste_lines(pasting, (uint32_t)shader->files.count - 1, code))
        return false;
    return shader->lines.count <= MOST_SHADER_LINES ||
           report_error(diagnostics, name.where, "a shader may have at most %d lines",
                        MOST_SHADER_LINES);
}

static UserShader *read_shader(Arena *arena, FileName file, Diagnostics *diagnostics) {
    Pasting pasting = {ARENA_NEW(arena, UserShader, 1), arena, .diagnostics = diagnostics};
    text_append(&pasting.text, "%s", "");
    text_append(&pasting.extensions, "%s", "");
    if (paste_file(&pasting, file)) {
        pasting.shader->extensions = arena_copy_text(arena, pasting.extensions.items);
        glsl_study(pasting.shader, pasting.text.items, arena);
    }
    ARRAY_FREE(pasting.text);
    ARRAY_FREE(pasting.extensions);
    map_free(&pasting.real_paths);
    return pasting.shader;
}

const UserShader *shader_library_load(ShaderLibrary *library, FileName file,
                                      Diagnostics *diagnostics) {
    lock_take(&library->lock);
    uint32_t index = map_intern(&library->shader_of_path, file.path, strlen(file.path),
                                (uint32_t)library->shaders.count);
    if (index == library->shaders.count)
        ARRAY_PUSH(library->shaders, read_shader(&library->arena, file, diagnostics));
    const UserShader *shader = library->shaders.items[index];
    lock_release(&library->lock);
    return shader->code ? shader : NULL;
}

const UserShader *shader_library_get(const ShaderLibrary *library, size_t index) {
    return index < library->shaders.count ? library->shaders.items[index] : NULL;
}
