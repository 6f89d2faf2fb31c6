// The text of one shader stage, with its includes pasted in.
#pragma once

#include "base/diagnostics.h"
#include "base/text.h"

typedef struct {
    Text text;
    ARRAY(const char *) files; // in the order that they were pasted in
} ShaderSource;

ShaderSource shader_source_assemble(const char *file, const char *defines);
void shader_source_free(ShaderSource *source);

// Reports a driver's complaints about the source, in terms of its files and their own lines.
void shader_source_report(const ShaderSource *source, const char *log, Diagnostics *diagnostics);
