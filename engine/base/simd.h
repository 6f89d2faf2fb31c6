// Four lanes at a time, in the compiler's vector types: SSE on x86-64 and NEON on ARM from one
// source. Arithmetic and comparisons use the ordinary operators; a true lane has every bit set.
#pragma once

#include <stdint.h>
#include <string.h>

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

static inline float4 float4_splat(float value) {
    return (float4){value, value, value, value};
}

static inline float4 float4_load(const float *values) {
    float4 lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void float4_store(float *values, float4 lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline float4 float4_select(int4 condition, float4 if_true, float4 if_false) {
    return (float4)((condition & (int4)if_true) | (~condition & (int4)if_false));
}

static inline float4 float4_abs(float4 lanes) {
    return (float4)((int4)lanes & INT32_MAX);
}

// Compilers turn each of the loops below into a single instruction.

static inline float4 float4_min(float4 a, float4 b) {
    float4 result;
    for (int i = 0; i < 4; i++)
        result[i] = a[i] < b[i] ? a[i] : b[i];
    return result;
}

static inline float4 float4_max(float4 a, float4 b) {
    float4 result;
    for (int i = 0; i < 4; i++)
        result[i] = a[i] > b[i] ? a[i] : b[i];
    return result;
}

static inline float4 float4_sqrt(float4 lanes) {
    for (int i = 0; i < 4; i++)
        lanes[i] = __builtin_sqrtf(lanes[i]);
    return lanes;
}

// Bit i is set where lane i is true.
static inline unsigned int4_bits(int4 condition) {
    int4 bits = condition & (int4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
