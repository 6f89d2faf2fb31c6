// Sorting by integer keys, in time proportional to their number.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t key;
    uint32_t value;
} SortItem;

typedef ARRAY(SortItem) SortItems;

// Stable, smallest key first. `scratch` may be kept from call to call.
void sort_items(SortItems *items, SortItems *scratch);

// An integer that orders as `value` does, for values that are not negative.
static inline uint32_t sortable_bits(float value) {
    union {
        float number;
        uint32_t bits;
    } same = {value > 0 ? value : 0};
    return same.bits;
}
