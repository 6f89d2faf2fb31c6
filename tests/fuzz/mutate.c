#include "fuzz/fuzz.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz_"

typedef struct {
    size_t at, removed;
    Bytes inserted;
} Edit;

static size_t below(Random *random, size_t limit) {
    return limit ? random_bits(random) % limit : 0;
}

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static bool is_in(const char *set, uint8_t letter) {
    return letter && strchr(set, letter);
}

// Replaces the first run of `body` that has one of `start`, from some place on.
static Edit replace_run(Random *random, Bytes input, const char *start, const char *body,
                        const char *replacement) {
    size_t at = below(random, input.size);
    while (at < input.size && !is_in(start, input.data[at]))
        at++;
    size_t end = at;
    while (at > 0 && is_in(body, input.data[at - 1]))
        at--;
    while (end < input.size && is_in(body, input.data[end]))
        end++;
    return (Edit){at, end - at, bytes_of(replacement)};
}

static Edit edit_text(const Stock *stock, Random *random, Bytes input) {
    static const char *const values[] = {"0",         "-1",    "1",
                                         "2",         "3",     "0.5",
                                         "1e-9",      "1e-30", "1e-44",
                                         "1e9",       "-1e9",  "1e5",
                                         "1e39",      "90",    "180",
                                         "255",       "65536", "4294967296",
                                         "null",      "[]",    "{}",
                                         "\"\"",      "true",  "-0",
                                         "[0, 0, 0]", "0",     "{\"keys\": [[0, 0], [1e-9, 1e9]]}"};
    size_t choice = below(random, 5);
    if (choice < 3)
        return replace_run(random, input, DIGITS, DIGITS ".-",
                           values[below(random, COUNT_OF(values))]);
    if (choice == 3)
        return replace_run(random, input, LETTERS, LETTERS,
                           stock->words.items[below(random, stock->words.count)]);
    Edit edit = replace_run(random, input, "{", "",
                            stock->members.items[below(random, stock->members.count)]);
    edit.at = MIN(edit.at + 1, input.size);
    return edit;
}

static Edit edit_bytes(const Stock *stock, Random *random, Bytes input) {
    static const uint8_t odd[] = "\0\0\xff\xff\x80\0\x7f\x01\x02\x10\"\\\n/*.";
    size_t at = below(random, input.size + 1), room = input.size - at;
    size_t choice = below(random, 4), length = 1 + below(random, 2);
    if (choice < 2)
        return (Edit){at, MIN(length, room), {odd + below(random, sizeof odd - 1), length}};
    Bytes seed = stock->seeds.items[below(random, stock->seeds.count)];
    size_t from = below(random, seed.size), size = below(random, 40);
    size = MIN(size, seed.size - from);
    size_t removed = choice == 2 ? size : below(random, 40);
    return (Edit){at, MIN(removed, room), {seed.data + from, size}};
}

size_t mutate(const Stock *stock, bool is_text, Random *random, uint8_t *bytes, size_t size,
              size_t capacity) {
    Bytes input = {bytes, size};
    Edit edit = is_text && below(random, 4) ? edit_text(stock, random, input)
                                            : edit_bytes(stock, random, input);
    size_t new_size = size - edit.removed + edit.inserted.size;
    if (new_size > capacity)
        return size;
    memmove(bytes + edit.at + edit.inserted.size, bytes + edit.at + edit.removed,
            size - edit.at - edit.removed);
    memcpy(bytes + edit.at, edit.inserted.data, edit.inserted.size);
    return new_size;
}
