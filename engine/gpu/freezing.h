// A uniform that will never change can be frozen: the shader then has its value in place of each
// use, which spares a load and lets the compiler fold the arithmetic. The GLSL needs no change, and
// setting the uniform as usual does no harm. Each new value compiles a new program.
#pragma once

#include "base/text.h"

#include <stddef.h>

// `uniform` is written as the shader writes it, as in "frame.ambient".
void freeze_floats(Text *defines, const char *uniform, const float *values, int count);

// One argument of a GLSL constructor: floats from the C struct, or a member that is not frozen.
typedef struct {
    size_t offset;
    int floats;
    const char *changing;
} FrozenPart;

#define FROZEN(Struct, member, count)                                                              \
    { .offset = offsetof(Struct, member), .floats = (count) }

typedef struct {
    const char *name;    // in GLSL
    size_t size;         // in C
    FrozenPart parts[6]; // up to a zeroed one
} FrozenType;

extern const FrozenType FROZEN_VEC4;

// Only for an array whose every index is a constant once loops are unrolled.
void freeze_array(Text *defines, const char *uniform, const FrozenType *type, const void *items,
                  size_t count);

// Puts what `defines` freezes into the GLSL of `source`, from `start` on.
void freezing_apply(Text *source, size_t start, const char *defines);
