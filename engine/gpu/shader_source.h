// The text of one shader stage, with its includes pasted in.
#pragma once

#include "base/diagnostics.h"
#include "base/text.h"
#include "scene/user_shader.h"

typedef struct {
    Text text;
    ARRAY(const char *) files; // in the order that they were pasted in; NULL for the user's code
    const UserShader *user;
} ShaderSource;

// A user's code, if there is any, goes first, where none of the engine's names is known yet.
ShaderSource shader_source_assemble(const char *file, const char *defines, const UserShader *user);
void shader_source_free(ShaderSource *source);

// Reports a driver's complaints about the source, in terms of its files and their own lines.
void shader_source_report(const ShaderSource *source, const char *log, Diagnostics *diagnostics);
// The same for a program with the user's code that compiled but did not link.
void shader_report_linking(const UserShader *user, const char *log, Diagnostics *diagnostics);
