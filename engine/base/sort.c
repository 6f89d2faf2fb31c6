#include "base/sort.h"

enum { DIGIT_BITS = 10, DIGIT_VALUES = 1 << DIGIT_BITS };

static void sort_by_digit(const SortItem *from, SortItem *to, size_t count, int shift) {
    uint32_t places[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        places[from[i].key >> shift & (DIGIT_VALUES - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGIT_VALUES; digit++) {
        uint32_t with_this_digit = places[digit];
        places[digit] = total;
        total += with_this_digit;
    }
    for (size_t i = 0; i < count; i++)
        to[places[from[i].key >> shift & (DIGIT_VALUES - 1)]++] = from[i];
}

// A radix sort from the lowest digit up, which passes over the bits that all keys share.
void sort_items(SortItems *items, SortItems *scratch) {
    uint64_t differing = 0;
    FOR_EACH (item, *items)
        differing |= item->key ^ items->items[0].key;
    ARRAY_RESIZE(*scratch, items->count);
    while (differing) {
        int shift = __builtin_ctzll(differing);
        sort_by_digit(items->items, scratch->items, items->count, shift);
        differing &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
        SortItems sorted = *scratch;
        *scratch = *items;
        *items = sorted;
    }
}
