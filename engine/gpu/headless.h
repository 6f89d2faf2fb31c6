// An OpenGL context that needs no display, through EGL.
#pragma once

#include "base/diagnostics.h"

#include <glad/gl.h>

typedef struct Headless Headless;

// The new context is current. NULL after reporting why.
Headless *headless_create(bool for_debugging, Diagnostics *diagnostics);
void headless_destroy(Headless *headless);
void headless_make_current(const Headless *headless);

GLADapiproc headless_find_function(const char *name);
