// Reading a file's bytes without ever going past their end.
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// What something else owns; and bytes that are being gathered.
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef ARRAY(uint8_t) ByteArray;

static inline bool bytes_hold(Bytes bytes, size_t offset, size_t size) {
    return offset <= bytes.size && size <= bytes.size - offset;
}

static inline bool bytes_match(Bytes bytes, size_t offset, const char *text) {
    return bytes_hold(bytes, offset, strlen(text)) &&
           memcmp(bytes.data + offset, text, strlen(text)) == 0;
}

// Numbers of one to four bytes. They read as 0 beyond the end.
static inline uint32_t bytes_number(Bytes bytes, size_t offset, size_t size, bool big_endian) {
    uint32_t number = 0;
    for (size_t i = 0; i < size && bytes_hold(bytes, offset, size); i++)
        number = number << 8 | bytes.data[offset + (big_endian ? i : size - 1 - i)];
    return number;
}

static inline uint32_t bytes_big_endian(Bytes bytes, size_t offset, size_t size) {
    return bytes_number(bytes, offset, size, true);
}

static inline uint32_t bytes_little_endian(Bytes bytes, size_t offset, size_t size) {
    return bytes_number(bytes, offset, size, false);
}
