// An OpenGL context that needs no display, through EGL.
#pragma once

#include "base/diagnostics.h"

#include <glad/gl.h>

typedef struct Headless Headless;

// NULL after reporting why.
Headless *headless_create(bool for_debugging, Diagnostics *diagnostics);
void headless_destroy(Headless *headless);
// In between, its context is current in place of whichever was.
void headless_take(Headless *headless);
void headless_release(const Headless *headless);

GLADapiproc headless_find_function(const char *name);
