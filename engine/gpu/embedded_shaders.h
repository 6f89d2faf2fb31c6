// The files under shaders/, compiled into the library by cmake/EmbedShaders.cmake.
#pragma once

typedef struct {
    const char *name; // relative to shaders/
    const char *text;
} EmbeddedShader;

// Ends with an entry that has no name.
extern const EmbeddedShader EMBEDDED_SHADERS[];
