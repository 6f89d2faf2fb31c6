// What the program says on standard error, and how it ends.
#pragma once

#include <diorama.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum { STATUS_OK, STATUS_FAILED, STATUS_WRONG_CALL } Status;

// Prints one line, in the form of the library's own errors. Returns false.
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

// Zeroed memory, or the end of the program.
void *allocate(size_t count, size_t size);
// From malloc.
__attribute__((format(printf, 1, 2))) char *format_text(const char *format, ...);
// Frees the old text, and keeps a copy of the new, which may be NULL.
void replace_text(char **kept, const char *text);

// A report that can be printed again and again, each problem appearing once.
typedef struct {
    DioramaReport *report;
    const char **printed;
    size_t printed_count;
} Problems;

Problems problems_create(void);
void problems_print(Problems *problems);
void problems_discard(Problems *problems);
// Prints what is left first.
void problems_destroy(Problems *problems);
