#include "gpu/program.h"

#include "base/file.h"
#include "base/span.h"
#include "gpu/objects.h"
#include "gpu/shader_source.h"

#include <float.h>
#include <string.h>

enum { LONGEST_LOG = 4096, ROOM_FOR_NAMES = 128 };

static GLuint compile(GLenum stage, const char *file, const char *defines, const UserShader *user,
                      Diagnostics *diagnostics) {
    ShaderSource source = shader_source_assemble(file, defines, user);
    GLuint shader = glCreateShader(stage);
    gpu_label(GL_SHADER, shader, file);
    glShaderSource(shader, 1, (const char *const *)&source.text.items, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LONGEST_LOG];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        shader_source_report(&source, log, diagnostics);
    }
    shader_source_free(&source);
    return shader;
}

// "surface/mesh.frag FOG_EXP2 SPECULAR", or "lava.glsl in surface/mesh.frag"
static Text name_program(ProgramRecipe recipe, const UserShader *user) {
    static const char directive[] = "#define";
    Text label = {0};
    if (user)
        text_append(&label, "%s in ", path_file_name(user->files.items->path));
    text_append(&label, "%s", recipe.fragment);
    for (const char *rest = recipe.defines; (rest = strstr(rest, directive));) {
        rest += strlen(directive);
        int length = (int)strcspn(rest, "\n");
        if (!memchr(rest, '(', (size_t)length)) // a long value would crowd out the rest
            text_append(&label, "%.*s", length, rest);
    }
    return label;
}

static GLuint link_program(ProgramRecipe recipe, const UserShader *user, const char *label,
                           Diagnostics *diagnostics) {
    size_t errors = diagnostics_error_count(diagnostics);
    GLuint program = glCreateProgram();
    gpu_label(GL_PROGRAM, program, label);
    GLuint shaders[] = {
        compile(GL_VERTEX_SHADER, recipe.vertex, recipe.defines, NULL, diagnostics),
        compile(GL_FRAGMENT_SHADER, recipe.fragment, recipe.defines, user, diagnostics)};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        glAttachShader(program, shaders[i]);
        glDeleteShader(shaders[i]); // it lives on with the program
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        gpu_assign_slots(program);
        return program;
    }
    char log[LONGEST_LOG];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    bool compiled = diagnostics_error_count(diagnostics) == errors;
    if (compiled && user)
        shader_report_linking(user, log, diagnostics);
    else if (compiled)
        report_error(diagnostics, NOWHERE, "cannot link %s with %s: %s", recipe.vertex,
                     recipe.fragment, log);
    glDeleteProgram(program);
    return 0;
}

static GLuint build(const Gpu *gpu, ProgramRecipe recipe, const UserShader *user,
                    Diagnostics *diagnostics) {
    Text label = name_program(recipe, user);
    OpenSpan span = span_begin(&gpu->observer, "compile shader", label.items);
    GLuint program = link_program(recipe, user, label.items, diagnostics);
    span_end(&span);
    ARRAY_FREE(label);
    return program;
}

void define_if(Text *defines, bool wanted, const char *name) {
    if (wanted)
        text_append(defines, "#define %s\n", name);
}

// Digits and an exponent, since a decimal point would depend on the locale. Nine digits are enough
// to give the same float back.
static void append_float(Text *text, float value) {
    int exponent = value == 0 ? 0 : (int)floor(log10(fabs((double)value))) - 8;
    long long digits = llround(value / pow(10, exponent));
    for (; digits % 10 == 0 && exponent < 0; exponent++)
        digits /= 10;
    text_append(text, "%llde%d", digits, exponent);
}

void append_floats(Text *text, const float *values, int count) {
    static const char *const types[] = {"",     "",           "vec2",         "vec3",
                                        "vec4", [9] = "mat3", [12] = "mat3x4"};
    text_append(text, "%s", types[count]);
    for (int i = 0; i < count; i++) {
        text_append(text, i == 0 ? "(" : ", ");
        append_float(text, clamp(values[i], -FLT_MAX, FLT_MAX));
    }
    text_append(text, ")");
}

void define_floats(Text *defines, const char *name, const float *values, int count) {
    text_append(defines, "#define %s ", name);
    append_floats(defines, values, count);
    text_append(defines, "\n");
}

GLuint gpu_use_program(Gpu *gpu, ProgramRecipe recipe, Diagnostics *diagnostics) {
    return gpu_use_user_program(gpu, recipe, NULL, diagnostics);
}

GLuint gpu_use_user_program(Gpu *gpu, ProgramRecipe recipe, const UserShader *user,
                            Diagnostics *diagnostics) {
    recipe.defines = recipe.defines ? recipe.defines : "";
    Text key = {0};
    ARRAY_RESERVE(key, strlen(recipe.defines) + ROOM_FOR_NAMES); // or it is formatted twice
    text_append(&key, "%s\n%s\n%s", recipe.vertex, recipe.fragment, recipe.defines);
    if (user)
        text_append(&key, "%s%s", user->extensions, user->code);
    Kept *kept = store_find(&gpu->store, KEPT_PROGRAM, key.items, key.count);
    ARRAY_FREE(key);
    if (!kept->program)
        kept->program = build(gpu, recipe, user, diagnostics);
    glUseProgram(kept->program);
    return kept->program;
}

void uniform_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void uniform_vec2(GLuint program, const char *name, vec2s value) {
    glUniform2fv(glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_vec3(GLuint program, const char *name, vec3s value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_vec4(GLuint program, const char *name, vec4s value) {
    uniform_vec4_array(program, name, &value, 1);
}

void uniform_vec4_array(GLuint program, const char *name, const vec4s *values, size_t count) {
    glUniform4fv(glGetUniformLocation(program, name), (GLsizei)count, (const float *)values);
}

void uniform_mat3(GLuint program, const char *name, mat3s value) {
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, (const float *)value.raw);
}
