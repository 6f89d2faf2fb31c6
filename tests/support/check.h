// cmocka, with the headers that it needs before it, and what most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/diagnostics.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);

// Fails unless some problem's full text, "file:line:column: error: ...", contains `fragment`.
void assert_reported(const Diagnostics *diagnostics, const char *fragment);
void assert_nothing_reported(const Diagnostics *diagnostics);

// A path in a folder that is removed when the test program ends.
const char *scratch_path(const char *name);
// These write a file there, making its folders, and return its path.
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
// An 8-bit PNG, the top row first.
const char *scratch_png(const char *name, int width, int height, int channels,
                        const uint8_t *pixels);
