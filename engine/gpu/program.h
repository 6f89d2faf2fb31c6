// Shader programs, put together from the files under shaders/ and compiled once each.
//
// A file has no #version line. `#include "lib/fog.glsl"` pastes that file in the first time it is
// named, whatever #if surrounds it, so includes belong at the top.
#pragma once

#include "base/geometry.h"
#include "base/text.h"
#include "gpu/gpu.h"
#include "scene/user_shader.h"

typedef struct {
    const char *vertex, *fragment; // as in "surface/mesh.vert"
    const char *defines;           // "#define" lines that pick the variant; may be NULL
} ProgramRecipe;

void define_if(Text *defines, bool wanted, const char *name);
// Defines `name` as a float, vec2, vec3 or vec4, or with 9 or 12 numbers a mat3 or mat3x4.
void define_floats(Text *defines, const char *name, const float *values, int count);
// Just the value, as GLSL.
void append_floats(Text *text, const float *values, int count);

// Puts the program in use and returns it. If it does not compile, that is reported and it is 0.
GLuint gpu_use_program(Gpu *gpu, ProgramRecipe recipe, Diagnostics *diagnostics);
// The same, with a user's code, if not NULL, at the head of the fragment shader.
GLuint gpu_use_user_program(Gpu *gpu, ProgramRecipe recipe, const UserShader *user,
                            Diagnostics *diagnostics);

// These set a uniform of `program`, which must be in use. One that it lacks is passed over.
void uniform_float(GLuint program, const char *name, float value);
void uniform_vec2(GLuint program, const char *name, vec2s value);
void uniform_vec3(GLuint program, const char *name, vec3s value);
void uniform_vec4(GLuint program, const char *name, vec4s value);
void uniform_vec4_array(GLuint program, const char *name, const vec4s *values, size_t count);
void uniform_mat3(GLuint program, const char *name, mat3s value);
