// Heap allocation. Whatever grows with the input is checked against memory_available() first and
// refused with a message, so an allocation that fails all the same ends the process.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// `count` zeroed items, to be released with free().
#define NEW(Type, count) ((Type *)memory_allocate((count), sizeof(Type)))

__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t item_size);
// With a zero after the last byte, so that a copy of text is a string.
__attribute__((returns_nonnull)) void *memory_copy(const void *bytes, size_t size);

// In bytes. Under AddressSanitizer, `mapped` and `data` are terabytes.
typedef struct {
    size_t mapped, resident, data;
} MemoryUse;

MemoryUse memory_in_use(void);
// How many more bytes the process may use, under its own limits and the machine's size.
size_t memory_available(void);
// The most memory the process has held, in bytes.
size_t memory_peak(void);
