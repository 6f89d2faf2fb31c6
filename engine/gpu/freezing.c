#include "gpu/freezing.h"

#include "gpu/program.h"

#include <ctype.h>
#include <string.h>

// A frozen uniform is two lines among the defines: this comment with its name, and a macro.
#define FROZEN_MARK "// frozen: "

const FrozenType FROZEN_VEC4 = {"vec4", sizeof(vec4s), {{.floats = 4}}};

// "frame.ambient" becomes "frozen_frame_ambient".
static void append_macro_name(Text *text, const char *uniform) {
    size_t start = text->count;
    text_append(text, "frozen_%s", uniform);
    for (char *dot = text->items + start; (dot = strchr(dot, '.'));)
        *dot = '_';
}

static void begin_macro(Text *defines, const char *uniform) {
    text_append(defines, FROZEN_MARK "%s\n#define ", uniform);
    append_macro_name(defines, uniform);
    text_append(defines, " ");
}

void freeze_floats(Text *defines, const char *uniform, const float *values, int count) {
    begin_macro(defines, uniform);
    append_floats(defines, values, count);
    text_append(defines, "\n");
}

void freeze_array(Text *defines, const char *uniform, const FrozenType *type, const void *items,
                  size_t count) {
    if (count == 0)
        return;
    begin_macro(defines, uniform);
    text_append(defines, "%s[](", type->name);
    for (size_t i = 0; i < count; i++) {
        const char *item = (const char *)items + i * type->size;
        text_append(defines, "%s%s(", i > 0 ? ", " : "", type->name);
        for (const FrozenPart *part = type->parts; part->floats || part->changing; part++) {
            text_append(defines, "%s", part > type->parts ? ", " : "");
            if (part->changing)
                text_append(defines, "%s[%zu].%s", uniform, i, part->changing);
            else
                append_floats(defines, (const float *)(item + part->offset), part->floats);
        }
        text_append(defines, ")");
    }
    text_append(defines, ")\n");
}

static bool is_in_name(char c) {
    return c == '_' || isalnum((unsigned char)c);
}

// Not part of a longer name, a member of something else, or the uniform's declaration.
static bool is_use(const char *found, size_t length) {
    const char *line = found;
    while (line[-1] != '\n')
        line--;
    return !is_in_name(found[-1]) && found[-1] != '.' && !is_in_name(found[length]) &&
           strncmp(line, "uniform ", strlen("uniform ")) != 0;
}

static void replace_uses(Text *text, size_t start, const char *uniform) {
    Text changed = {0};
    const char *copied = text->items;
    size_t length = strlen(uniform);
    for (const char *found = copied + start; (found = strstr(found, uniform)); found += length) {
        if (!is_use(found, length))
            continue;
        text_append(&changed, "%.*s", (int)(found - copied), copied);
        append_macro_name(&changed, uniform);
        copied = found + length;
    }
    text_append(&changed, "%s", copied);
    ARRAY_FREE(*text);
    *text = changed;
}

void freezing_apply(Text *source, size_t start, const char *defines) {
    for (const char *mark = defines; (mark = strstr(mark, FROZEN_MARK));) {
        mark += strlen(FROZEN_MARK);
        Text uniform = {0};
        text_append(&uniform, "%.*s", (int)strcspn(mark, "\n"), mark);
        replace_uses(source, start, uniform.items);
        ARRAY_FREE(uniform);
    }
}
