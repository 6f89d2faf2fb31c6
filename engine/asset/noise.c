#include "asset/noise.h"

typedef uint32_t uint4 __attribute__((vector_size(16)));

// Large odd numbers, which spread neighbouring lattice points over all the bits.
static const uint32_t COLUMN_STRIDE = 0x8da6b343, ROW_STRIDE = 0xd8163841;

// The plane through a lattice point with that point's random slope, seen from (x, y) away.
static inline Noise lattice_plane(uint4 point, float4 x, float4 y) {
    uint4 bits = (point ^ point >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 13) * 0x297a2d39;
    float4 along_x = __builtin_convertvector((int4)bits >> 16, float4) * 0x1p-15f;
    float4 along_y = __builtin_convertvector((int4)(bits << 16) >> 16, float4) * 0x1p-15f;
    return (Noise){along_x * x + along_y * y, along_x, along_y};
}

static inline Noise mix(Noise a, Noise b, float4 share) {
    return (Noise){a.value + (b.value - a.value) * share,
                   a.along_x + (b.along_x - a.along_x) * share,
                   a.along_y + (b.along_y - a.along_y) * share};
}

static inline float4 fade(float4 t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

static inline float4 fade_derivative(float4 t) {
    return 30 * t * t * (t - 1) * (t - 1);
}

static inline int4 round_down(float4 x) {
    int4 truncated = __builtin_convertvector(x, int4);
    return truncated + (__builtin_convertvector(truncated, float4) > x);
}

static inline Noise along_row(uint4 first_point, float4 x, float4 y) {
    Noise left = lattice_plane(first_point, x, y);
    Noise right = lattice_plane(first_point + COLUMN_STRIDE, x - 1, y);
    Noise row = mix(left, right, fade(x));
    row.along_x += (right.value - left.value) * fade_derivative(x);
    return row;
}

Noise noise_perlin(uint32_t seed, float4 x, float4 y) {
    int4 column = round_down(x), row = round_down(y);
    x -= __builtin_convertvector(column, float4);
    y -= __builtin_convertvector(row, float4);
    uint4 point = (uint4)column * COLUMN_STRIDE + (uint4)row * ROW_STRIDE + seed;
    Noise below = along_row(point, x, y), above = along_row(point + ROW_STRIDE, x, y - 1);
    Noise noise = mix(below, above, fade(y));
    noise.along_y += (above.value - below.value) * fade_derivative(y);
    return noise;
}
