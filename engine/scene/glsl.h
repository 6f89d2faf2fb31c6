// As much understanding of GLSL as it takes to fit a user's file into the engine's shaders.
#pragma once

#include "scene/user_shader.h"

typedef struct {
    const char *start;
    size_t length; // 0 at the end of the text
} Token;

// The first word, number or sign at or after `text`, past blanks and comments.
Token glsl_token(const char *text);
bool token_is(Token token, const char *word);

static inline Token token_after(Token token) {
    return glsl_token(token.start + token.length);
}

// Fills in what follows from `text`: the shader's code, inputs, uniforms, entries and habits.
void glsl_study(UserShader *shader, const char *text, Arena *arena);
