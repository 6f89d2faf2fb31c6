#include "scene/glsl.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

// clang-format off
static const GlslType TYPES[] = {
    {"float", GLSL_FLOAT, 1}, {"vec2", GLSL_FLOAT, 2}, {"vec3", GLSL_FLOAT, 3}, {"vec4", GLSL_FLOAT, 4},
    {"int", GLSL_INT, 1}, {"ivec2", GLSL_INT, 2}, {"ivec3", GLSL_INT, 3}, {"ivec4", GLSL_INT, 4},
    {"uint", GLSL_UINT, 1}, {"uvec2", GLSL_UINT, 2}, {"uvec3", GLSL_UINT, 3}, {"uvec4", GLSL_UINT, 4},
    {"bool", GLSL_BOOL, 1}, {"bvec2", GLSL_BOOL, 2}, {"bvec3", GLSL_BOOL, 3}, {"bvec4", GLSL_BOOL, 4},
    {"mat2", GLSL_MATRIX, 4}, {"mat3", GLSL_MATRIX, 9}, {"mat4", GLSL_MATRIX, 16},
    {"sampler2D", GLSL_SAMPLER, 1},
};
// clang-format on

// The uniforms that a shader may use without declaring them: Diorama's, then Shadertoy's.
static const struct {
    const char *name, *type;
    Supply supply;
    int length;
} INPUTS[] = {
    {"time", "float", SUPPLY_TIME, 0},
    {"resolution", "vec2", SUPPLY_RESOLUTION, 0},
    {"iTime", "float", SUPPLY_TIME, 0},
    {"iGlobalTime", "float", SUPPLY_TIME, 0},
    {"iTimeDelta", "float", SUPPLY_FRAME_TIME, 0},
    {"iFrame", "int", SUPPLY_FRAME, 0},
    {"iFrameRate", "float", SUPPLY_FRAME_RATE, 0},
    {"iDate", "vec4", SUPPLY_DATE, 0},
    {"iResolution", "vec3", SUPPLY_RESOLUTION, 0},
    {"iMouse", "vec4", SUPPLY_NOTHING, 0},
    {"iSampleRate", "float", SUPPLY_NOTHING, 0},
    {"iChannel0", "sampler2D", SUPPLY_SCENE, 0},
    {"iChannel1", "sampler2D", SUPPLY_NOTHING, 0},
    {"iChannel2", "sampler2D", SUPPLY_NOTHING, 0},
    {"iChannel3", "sampler2D", SUPPLY_NOTHING, 0},
    {"iChannelResolution", "vec3", SUPPLY_RESOLUTION, 4},
    {"iChannelTime", "float", SUPPLY_TIME, 4},
};

static const char *const ENTRY_NAMES[ENTRY_COUNT] = {
    [ENTRY_SURFACE] = "surface", [ENTRY_EFFECT] = "effect", [ENTRY_MAIN_IMAGE] = "mainImage"};

typedef struct {
    UserShader *shader;
    const char *text;
    Arena *arena;
    Map globals;
    Map writers; // functions with an `out` or `inout` float or vec4, which may be given alpha
    Token last_called;
    Text inputs, undefines;
} Study;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

Token glsl_token(const char *text) {
    for (;;) {
        text += strspn(text, " \t\n\r\f\v");
        if (text[0] != '/' || (text[1] != '/' && text[1] != '*'))
            break;
        const char *ending = text[1] == '/' ? "\n" : "*/", *end = strstr(text + 2, ending);
        text = end ? end + strlen(ending) : text + strlen(text);
    }
    size_t length = is_digit(*text) ? strspn(text, WORD_LETTERS ".") : strspn(text, WORD_LETTERS);
    return (Token){text, length ? length : *text != '\0'};
}

bool token_is(Token token, const char *word) {
    return token.length == strlen(word) && memcmp(token.start, word, token.length) == 0;
}

static bool is_sign(Token token, const char *signs) {
    return token.length == 1 && strchr(signs, *token.start);
}

static bool is_name(Token token) {
    return token.length > 0 && strchr(WORD_LETTERS, *token.start) && !is_digit(*token.start);
}

static int nesting(Token token) {
    return is_sign(token, "([{") - is_sign(token, ")]}");
}

static const GlslType *find_type(Token name) {
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (token_is(name, TYPES[i].name))
            return &TYPES[i];
    return NULL;
}

static int find_input(Token name) {
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++)
        if (token_is(name, INPUTS[i].name))
            return (int)i;
    return -1;
}

// False if it was one already.
static bool add_global(Study *study, Token name) {
    uint32_t count = (uint32_t)study->globals.count;
    return map_intern(&study->globals, name.start, name.length, count) == count;
}

static void add_uniform(Study *study, Token name, DeclaredUniform uniform) {
    int input = find_input(name);
    uniform.supply = input < 0 ? SUPPLY_NOTHING : INPUTS[input].supply;
    uniform.glsl_name =
        arena_format(study->arena, USER_PREFIX "%.*s", (int)name.length, name.start);
    uniform.name = uniform.glsl_name + strlen(USER_PREFIX);
    ARRAY_PUSH(study->shader->uniforms, uniform);
    study->shader->sampler_count += uniform.type && uniform.type->base == GLSL_SAMPLER;
}

// For "[4]" after a type or a name.
static void note_length(DeclaredUniform *uniform, Token bracket) {
    if (!is_sign(bracket, "["))
        return;
    Token length = token_after(bracket);
    uniform->is_array = true;
    if (is_digit(*length.start) && is_sign(token_after(length), "]"))
        uniform->length = (int)MIN(strtoul(length.start, NULL, 0), INT32_MAX);
}

static void note_entry(Study *study, Token name) {
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        if (!token_is(name, ENTRY_NAMES[entry]) || study->shader->entry_lines[entry])
            continue;
        size_t line = 1;
        for (const char *letter = study->text; letter < name.start; letter++)
            line += *letter == '\n';
        study->shader->entry_lines[entry] = line;
    }
}

// Returns the first token after the directive. A macro is forgotten where the user's code ends.
static Token pass_directive(Study *study, Token hash) {
    Token name = token_after(token_after(hash));
    if (token_is(token_after(hash), "define") && is_name(name))
        text_append(&study->undefines, "#undef %.*s\n", (int)name.length, name.start);
    const char *end = hash.start + strcspn(hash.start, "\n");
    while (*end && end[-1] == '\\')
        end += 1 + strcspn(end + 1, "\n");
    while (hash.length && hash.start < end)
        hash = token_after(hash);
    return hash;
}

// Outside all brackets and initialisers, a name that follows a type or a comma is being declared.
static void find_globals(Study *study) {
    Token previous = {0};
    DeclaredUniform uniform = {0};
    bool is_uniform = false, in_initialiser = false;
    int depth = 0;
    for (Token token = glsl_token(study->text), next; token.length; token = next) {
        if (is_sign(token, "#")) {
            next = pass_directive(study, token);
            continue;
        }
        next = token_after(token);
        depth += nesting(token);
        if (depth == 0 && is_sign(token, ";,=}")) {
            in_initialiser = is_sign(token, "=");
            is_uniform &= !is_sign(token, ";}");
        } else if (depth == 0 && token_is(token, "uniform")) {
            is_uniform = true;
            uniform = (DeclaredUniform){0};
        } else if (depth == 0 && !in_initialiser && find_type(token)) {
            uniform.type = find_type(token);
            note_length(&uniform, next);
        } else if (depth == 0 && !in_initialiser && is_name(token) && is_sign(next, "(;,=[{") &&
                   (is_name(previous) || is_sign(previous, ",]}"))) {
            DeclaredUniform own = uniform;
            note_length(&own, next);
            if (add_global(study, token) && is_uniform)
                add_uniform(study, token, own);
            if (is_sign(next, "("))
                note_entry(study, token);
        }
        previous = token;
    }
}

static void declare_input(Study *study, Token name) {
    int input = find_input(name);
    if (input < 0 || !add_global(study, name))
        return;
    int length = INPUTS[input].length;
    const GlslType *type = find_type(glsl_token(INPUTS[input].type));
    add_uniform(study, name, (DeclaredUniform){.type = type, .is_array = length, .length = length});
    text_append(&study->inputs, "uniform %s " USER_PREFIX "%s", type->name, INPUTS[input].name);
    text_append(&study->inputs, length ? "[%d];\n" : ";\n", length);
}

// Whether the statement ends in an alpha of 1 or the old alpha, as in "= vec4(paint, 1.0);".
static bool assigns_solid_alpha(Token equals) {
    Token token = token_after(equals), last = token, before_last = equals;
    bool is_constructed = token_is(token, "vec4");
    for (; token.length && !is_sign(token, ";#"); token = token_after(token)) {
        if (!is_sign(token, ")") && token.start > last.start) {
            before_last = last;
            last = token;
        }
    }
    bool is_one = token_is(last, "1") || token_is(last, "1.") || token_is(last, "1.0");
    return is_one &&
           (before_last.start == equals.start || (is_constructed && is_sign(before_last, ",(")));
}

// What the code after ".color" does to its alpha. `is_lent` says that it is an argument of a
// function that may write to it.
static AlphaUse alpha_use(Token next, bool is_lent) {
    AlphaUse use = ALPHA_OVERWRITTEN;
    if (is_sign(next, ".[")) {
        Token part = token_after(next);
        if (strcspn(part.start, is_name(part) ? "awq" : "3") >= part.length)
            return ALPHA_KEPT;
        use = ALPHA_SET;
        next = token_after(is_sign(next, "[") ? token_after(part) : part);
    }
    if (is_lent && is_sign(next, ",)"))
        return ALPHA_OVERWRITTEN;
    if (is_sign(next, "+-*/"))
        return next.start[1] == '=' ? use : ALPHA_KEPT;
    if (!is_sign(next, "=") || next.start[1] == '=' || assigns_solid_alpha(next))
        return ALPHA_KEPT;
    return token_is(token_after(next), "vec4") ? ALPHA_SET : use;
}

static void note_habits(Study *study, Token token, bool is_member) {
    UserShader *shader = study->shader;
    Token next = token_after(token);
    if (is_sign(next, "("))
        study->last_called = token;
    Token called = study->last_called;
    if ((token_is(token, "out") || token_is(token, "inout")) &&
        (token_is(next, "vec4") || token_is(next, "float")) && called.length)
        map_intern(&study->writers, called.start, called.length, 0);
    shader->discards |= token_is(token, "discard");
    shader->uses_depth |= token_is(token, "scene_depth");
    shader->uses_uv |= token_is(token, "uv");
    shader->uses_specular |= token_is(token, "specular");
    if (is_member && token_is(token, "color")) {
        AlphaUse use = alpha_use(next, called.length && map_find(&study->writers, called.start,
                                                                 called.length) != NO_INDEX);
        shader->alpha = MAX(shader->alpha, use);
    }
}

// The members of structs keep their names, as they share them with nothing.
static Text rename_globals(Study *study) {
    Text code = {0};
    const char *copied = study->text;
    Token previous = {0};
    bool in_struct = false;
    for (Token token = glsl_token(copied), next; token.length; previous = token, token = next) {
        next = token_after(token);
        in_struct = (in_struct || token_is(token, "struct")) && !is_sign(token, "}");
        bool is_member = is_sign(previous, ".") || (in_struct && is_sign(next, ";,["));
        if (!is_name(token))
            continue;
        note_habits(study, token, is_member);
        if (is_member)
            continue;
        declare_input(study, token);
        if (map_find(&study->globals, token.start, token.length) != NO_INDEX) {
            text_append(&code, "%.*s" USER_PREFIX, (int)(token.start - copied), copied);
            copied = token.start;
        }
    }
    text_append(&code, "%s", copied);
    return code;
}

void glsl_study(UserShader *shader, const char *text, Arena *arena) {
    Study study = {.shader = shader, .text = text, .arena = arena};
    text_append(&study.inputs, "\n");
    text_append(&study.undefines, "\n");
    find_globals(&study);
    Text code = rename_globals(&study);
    shader->code = arena_format(arena, "%s%s", code.items, study.undefines.items);
    shader->inputs = arena_copy_text(arena, study.inputs.items);
    ARRAY_FREE(code);
    ARRAY_FREE(study.inputs);
    ARRAY_FREE(study.undefines);
    map_free(&study.globals);
    map_free(&study.writers);
}
