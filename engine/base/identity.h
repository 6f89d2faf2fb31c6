#pragma once

#include "base/clock.h"
#include "base/random.h"

// Tells a thing that has just been allocated from every other, even a later one at its address.
static inline uint64_t identity_of_new(const void *thing) {
    double now = clock_milliseconds();
    return hash_pair((uintptr_t)thing, hash_bytes(&now, sizeof now));
}
