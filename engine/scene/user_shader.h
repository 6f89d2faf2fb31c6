// A GLSL file of the user's, read with its includes, and the values that a scene gives its
// uniforms.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"

// Goes before every name that the file declares at its top level, so that none is the engine's.
#define USER_PREFIX "user_"

enum { MOST_SHADER_FILES = 64, MOST_SHADER_LINES = 90000, LARGEST_SHADER_FILE = 1 << 20 };
enum { LARGEST_WHOLE_UNIFORM = 1 << 24 }; // which a float holds exactly

typedef enum { GLSL_FLOAT, GLSL_INT, GLSL_UINT, GLSL_BOOL, GLSL_MATRIX, GLSL_SAMPLER } GlslBase;

typedef struct {
    const char *name;
    GlslBase base;
    int parts;
} GlslType;

// What the engine gives to a uniform that the scene leaves alone.
typedef enum {
    SUPPLY_NOTHING,
    SUPPLY_TIME,
    SUPPLY_FRAME,
    SUPPLY_FRAME_TIME,
    SUPPLY_FRAME_RATE,
    SUPPLY_DATE,
    SUPPLY_RESOLUTION,
    SUPPLY_SCENE,
} Supply;

typedef struct {
    const char *name, *glsl_name;
    const GlslType *type; // NULL for one that JSON cannot give
    bool is_array;
    int length; // of an array; 0 unless it is written as a number
    Supply supply;
} DeclaredUniform;

typedef struct {
    const char *path, *text;
} ShaderFile;

typedef struct {
    uint32_t file, offset;
} ShaderLine;

typedef enum { ENTRY_SURFACE, ENTRY_EFFECT, ENTRY_MAIN_IMAGE, ENTRY_COUNT } ShaderEntry;

typedef enum {
    ALPHA_KEPT,
    ALPHA_OVERWRITTEN, // along with the rest of the colour, so perhaps by 1
    ALPHA_SET,
} AlphaUse;

typedef struct {
    ARRAY(ShaderFile) files; // every one that was read, its own first
    ARRAY(ShaderLine) lines; // where each line of `code` is from
    // The #extension lines; the uniforms that it uses without declaring them; all the rest.
    const char *extensions, *inputs, *code;
    ARRAY(DeclaredUniform) uniforms;
    int sampler_count;
    size_t entry_lines[ENTRY_COUNT]; // from 1; 0 for one that it does not define
    AlphaUse alpha;
    bool discards, uses_uv, uses_specular, uses_depth;
} UserShader;

// A uniform's value, or that of one element of an array.
typedef struct {
    Node node; // its name is as the compiled program knows it
    const DeclaredUniform *declared;
    float parts[16];
    bool is_color; // in linear light
    struct Texture *texture;
} UniformValue;

typedef struct {
    const UserShader *shader; // NULL for none
    LIST(UniformValue) values;
} ShaderUse;

// The shaders of one scene, each read once. Threads may share it.
typedef struct ShaderLibrary ShaderLibrary;

ShaderLibrary *shader_library_create(void);
void shader_library_destroy(ShaderLibrary *library);
// NULL after an error.
const UserShader *shader_library_load(ShaderLibrary *library, FileName file,
                                      Diagnostics *diagnostics);
// NULL past the last.
const UserShader *shader_library_get(const ShaderLibrary *library, size_t index);

// The place of `word` in a line of `code`, counted from 1, or else of that line's first word.
Location user_shader_place(const UserShader *shader, size_t line, const char *word,
                           Diagnostics *diagnostics);
