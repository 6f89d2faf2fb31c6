// The format is RFC 1951's. The input goes a group of eight bytes at a time: each group either
// carries on a run or is written as literals.
#include "asset/quick_deflate.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum { GROUP = 8, LONGEST_RUN = 32 }; // in bytes, and in groups
enum { END_OF_BLOCK = 256, SYMBOLS = 286, DISTANCES = 4 };
enum { LONGEST_CODE = 13, LENGTH_BITS = 6 }; // two codes and their length fit in 32 bits

typedef struct {
    uint32_t bits, length;
} Code;

typedef struct {
    uint8_t *next;
    uint64_t pending;
    uint32_t count;
} BitWriter;

// At most 56 bits.
static inline void put(BitWriter *writer, uint64_t bits, uint32_t length) {
    writer->pending |= bits << writer->count;
    writer->count += length;
    memcpy(writer->next, &(uint64_t){htole64(writer->pending)}, 8);
    writer->next += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count &= 7;
}

static uint32_t reversed(uint32_t bits, uint32_t length) {
    uint32_t result = 0;
    for (uint32_t i = 0; i < length; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

static inline size_t groups_in_run(const uint8_t *at, const uint8_t *end, size_t period) {
    size_t groups = 0;
    for (; groups < LONGEST_RUN && end - at >= GROUP && memcmp(at, at - period, GROUP) == 0;
         at += GROUP)
        groups++;
    return groups;
}

// The symbol for a run's length, and the bits that follow it.
static uint32_t run_symbol(size_t groups, Code *extra) {
    uint32_t excess = GROUP * groups - 3;
    extra->length = excess < 8 ? 0 : 29 - __builtin_clz(excess);
    extra->bits = excess & ((1U << extra->length) - 1);
    return END_OF_BLOCK + 1 + 4 * extra->length + (excess >> extra->length);
}

static void count_sample(const uint8_t *bytes, size_t size, size_t period, uint64_t *counts) {
    enum { SAMPLE = 256, SPACING = 8191 }; // a prime, so as not to keep to one column
    for (size_t start = period; start + SAMPLE <= size; start += SPACING) {
        for (const uint8_t *at = bytes + start, *end = at + SAMPLE; at < end;) {
            size_t groups = groups_in_run(at, end, period);
            if (groups)
                counts[run_symbol(groups, &(Code){0})]++;
            for (int i = 0; !groups && i < GROUP; i++)
                counts[at[i]]++;
            at += GROUP * MAX(groups, 1);
        }
    }
}

// Every symbol starts with the longest code. The room that is left goes, a bit at a time, to
// whichever symbol saves the most for the room that it takes.
static void choose_codes(const uint64_t *counts, Code *codes) {
    for (int i = 0; i < SYMBOLS; i++)
        codes[i].length = LONGEST_CODE;
    for (uint32_t room = (1U << LONGEST_CODE) - SYMBOLS; room > 0;) {
        int best = 0;
        uint64_t best_saving = 0;
        for (int i = 0; i < SYMBOLS; i++) {
            uint64_t saving = (counts[i] + 1) << codes[i].length;
            if (saving > best_saving && 1U << (LONGEST_CODE - codes[i].length) <= room) {
                best = i;
                best_saving = saving;
            }
        }
        room -= 1U << (LONGEST_CODE - codes[best].length--);
    }
    for (uint32_t length = 1, next = 0; length <= LONGEST_CODE; length++, next *= 2)
        for (int i = 0; i < SYMBOLS; i++)
            if (codes[i].length == length)
                codes[i].bits = reversed(next++, length);
}

// Lengths are written plainly, in four bits each, and each distance has a code of two bits.
static void put_header(BitWriter *writer, const Code *codes) {
    enum { ZLIB_FASTEST = 0x0178, LAST_DYNAMIC_BLOCK = 5, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3 };
    put(writer, ZLIB_FASTEST, 16);
    put(writer, LAST_DYNAMIC_BLOCK, 3);
    put(writer, SYMBOLS - 257, 5);
    put(writer, DISTANCES - 1, 5);
    put(writer, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put(writer, i < REPEAT_SYMBOLS ? 0 : 4, 3);
    for (int i = 0; i < SYMBOLS + DISTANCES; i++)
        put(writer, reversed(i < SYMBOLS ? codes[i].length : 2, 4), 4);
}

static Code joined(Code first, Code second) {
    return (Code){first.bits | second.bits << first.length, first.length + second.length};
}

// The codes of every two bytes, each above its length. From malloc.
static uint32_t *pair_codes(const Code *codes) {
    uint32_t *pairs = memory_resize(NULL, 1 << 16, sizeof *pairs);
    for (uint32_t i = 0; i < 1 << 16; i++) {
        Code pair = joined(codes[i & 0xff], codes[i >> 8]);
        pairs[i] = pair.bits << LENGTH_BITS | pair.length;
    }
    return pairs;
}

static inline void put_four(BitWriter *writer, const uint32_t *pairs, const uint8_t *at) {
    const uint32_t mask = (1U << LENGTH_BITS) - 1;
    uint64_t first = pairs[at[0] | at[1] << 8], second = pairs[at[2] | at[3] << 8];
    put(writer, first >> LENGTH_BITS | second >> LENGTH_BITS << (first & mask),
        (first + second) & mask);
}

static BitWriter put_bytes(BitWriter writer, const Code *codes, const uint8_t *at, size_t size,
                           size_t period) {
    Code runs[LONGEST_RUN + 1] = {0}, extra;
    for (size_t groups = 1; groups <= LONGEST_RUN; groups++) {
        Code symbol = codes[run_symbol(groups, &extra)];
        runs[groups] = joined(joined(symbol, extra), (Code){reversed(period - 1, 2), 2});
    }
    uint32_t *pairs = pair_codes(codes);
    const uint8_t *end = at + size;
    for (size_t i = 0; i < MIN(period, size); i++, at++)
        put(&writer, codes[*at].bits, codes[*at].length);
    while (end - at >= GROUP) {
        size_t groups = groups_in_run(at, end, period);
        if (groups) {
            put(&writer, runs[groups].bits, runs[groups].length);
            at += GROUP * groups;
        } else {
            put_four(&writer, pairs, at);
            put_four(&writer, pairs, at + 4);
            at += GROUP;
        }
    }
    for (; at < end; at++)
        put(&writer, codes[*at].bits, codes[*at].length);
    free(pairs);
    return writer;
}

void quick_deflate(const uint8_t *bytes, size_t size, size_t period, ByteArray *file) {
    enum { ROOM_FOR_THE_REST = 256 };
    uint64_t counts[SYMBOLS] = {0};
    Code codes[SYMBOLS];
    count_sample(bytes, size, period, counts);
    choose_codes(counts, codes);

    ARRAY_RESERVE(*file, file->count + size * LONGEST_CODE / 8 + ROOM_FOR_THE_REST);
    BitWriter writer = {.next = file->items + file->count};
    put_header(&writer, codes);
    writer = put_bytes(writer, codes, bytes, size, period);
    put(&writer, codes[END_OF_BLOCK].bits, codes[END_OF_BLOCK].length);
    put(&writer, 0, -writer.count & 7);
    put(&writer, __builtin_bswap32(libdeflate_adler32(1, bytes, size)), 32);
    file->count = (size_t)(writer.next - file->items);
}
