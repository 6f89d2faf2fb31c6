// What the library shares with the rest of its process.
#pragma once

#include <locale.h>

typedef void AnyFunction(void);

// A function of a shared library that something else has loaded already; otherwise NULL.
AnyFunction *loaded_function(const char *library, const char *name);

// In between, this thread reads and writes numbers as C does, whatever locale the host has set.
locale_t plain_locale_begin(void);
void plain_locale_end(locale_t before);
