// Building strings, and guessing what a misspelt word meant.
#pragma once

#include "base/array.h"

#include <stdarg.h>
#include <stdbool.h>

// After any append, `items` is a C string of length `count`. Release it with ARRAY_FREE.
typedef ARRAY(char) Text;

__attribute__((format(printf, 2, 3))) void text_append(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_append_list(Text *text, const char *format,
                                                            va_list arguments);

// Compares ASCII letters without regard to case, whatever the locale.
bool text_matches(const char *a, const char *b);
bool text_ends_with(const char *text, const char *ending); // in any letter case

// Start with {.typed = word} and offer it every valid word; `best` stays NULL if none is close.
typedef struct {
    const char *typed;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

typedef struct {
    char text[256];
} Hint;

// The end of a message: `; did you mean "word"?`, or nothing for NULL.
Hint did_you_mean(const char *word);
