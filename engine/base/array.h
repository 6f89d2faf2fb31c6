// Typed arrays. A LIST is a fixed, read-only run of items that something else owns; an ARRAY owns
// its items and grows. A zeroed one of either is empty.
#pragma once

#include "base/memory.h"

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        const Type *items;                                                                         \
        size_t count;                                                                              \
    }

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be in parentheses */     \
        size_t count, capacity;                                                                    \
    }

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((array).items = array_reserve((array).items, &(array).capacity, wanted, sizeof *(array).items))

// The items that this adds are not initialised.
#define ARRAY_RESIZE(array, wanted) ((array).count = (wanted), ARRAY_RESERVE(array, (array).count))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__),        \
     (void)(array).count++)

#define ARRAY_FREE(array)                                                                          \
    (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

// Points `item` at each element of a LIST or an ARRAY in turn.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__(&*(array).items) item = (array).items;                                         \
         item && item < (array).items + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

__attribute__((returns_nonnull)) static inline void *
array_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items && wanted <= *capacity)
        return items;
    *capacity = MAX(wanted, 2 * *capacity);
    return memory_resize(items, *capacity, item_size);
}
