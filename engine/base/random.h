// Hashes and seeded random numbers that are the same on every machine.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The SplitMix64 finaliser (Steele, Lea and Flood, 2014).
static inline uint64_t hash_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t hash_pair(uint64_t a, uint64_t b) {
    return hash_mix(hash_mix(a + 0x9e3779b97f4a7c15) + b);
}

// FNV-1a, mixed so that the low bits are as good as the high ones.
static inline uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash_mix(hash);
}

// Any value is a good seed: (Random){seed}.
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    return hash_mix(random->state += 0x9e3779b97f4a7c15);
}

// Uniform from `low` up to `high`.
static inline float random_between(Random *random, float low, float high) {
    return low + (high - low) * (float)(random_bits(random) >> 40) * 0x1p-24f;
}
