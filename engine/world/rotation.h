// Rotations from angles and directions. None of these gives NaN for a finite argument.
#pragma once

#include "base/geometry.h"
#include "base/simd.h"

#define RADIANS_PER_DEGREE (M_PI / 180)

static inline dvec3 basis_apply(const mat3s *basis, dvec3 direction) {
    return transform_point(&(Transform){.basis = *basis}, direction);
}

typedef struct {
    float4 sine, cosine;
} Sines;

// Whole quarter turns are taken out in double precision, so a large angle loses nothing and a
// right angle is exact. What is left is small enough for a short Taylor series.
static inline Sines sines_of_degrees(dvec3 degrees) {
    const double rounder = 0x1.8p52; // adding it leaves the nearest integer in the low bits
    const double angles[3] = {degrees.x, degrees.y, degrees.z};
    float rest[3];
    int32_t whole[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        double rounded = angles[i] * (1.0 / 90) + rounder;
        uint64_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        whole[i] = (int32_t)(bits & 3);
        rest[i] = (float)(angles[i] - (rounded - rounder) * 90);
    }
    int4 quarters = {whole[0], whole[1], whole[2], 0};
    float4 x = (float4){rest[0], rest[1], rest[2], 0} * (float)RADIANS_PER_DEGREE;
    x = float4_select(float4_abs(x) < 1, x, float4_splat(0)); // too large to have been reduced
    float4 s = x * x;
    float4 sine = x + x * s * (-1.f / 6 + s * (1.f / 120 + s * (-1.f / 5040 + s * (1.f / 362880))));
    float4 cosine = 1 + s * (-1.f / 2 + s * (1.f / 24 + s * (-1.f / 720 + s * (1.f / 40320))));
    int4 swapped = (quarters & 1) != 0;
    int4 sine_sign = ((quarters & 2) != 0) & INT32_MIN;
    int4 cosine_sign = (((quarters + 1) & 2) != 0) & INT32_MIN;
    return (Sines){(float4)((int4)float4_select(swapped, cosine, sine) ^ sine_sign),
                   (float4)((int4)float4_select(swapped, sine, cosine) ^ cosine_sign)};
}

// Ry · Rx · Rz.
static inline mat3s basis_from_degrees(dvec3 degrees) {
    Sines sines = sines_of_degrees(degrees);
    float sx = sines.sine[0], sy = sines.sine[1], sz = sines.sine[2];
    float cx = sines.cosine[0], cy = sines.cosine[1], cz = sines.cosine[2];
    return (mat3s){.col = {VEC3(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz),
                           VEC3(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz),
                           VEC3(sy * cx, -sx, cy * cx)}};
}

static inline void transform_turn(Transform *transform, dvec3 degrees) {
    transform->basis = glms_mat3_mul(transform->basis, basis_from_degrees(degrees));
}

static inline void transform_shift(Transform *transform, dvec3 step) {
    transform->origin = transform_point(transform, step);
}

static inline void transform_stretch(Transform *transform, vec3s scale) {
    const vec3s *axes = transform->basis.col; // a loop is not unrolled, and stalls on its stores
    transform->basis =
        (mat3s){.col = {glms_vec3_scale(axes[0], scale.x), glms_vec3_scale(axes[1], scale.y),
                        glms_vec3_scale(axes[2], scale.z)}};
}

// The pitch (x) and yaw (y) that turn -Z to `direction`. Straight down has north at the top, and
// no direction at all faces north.
dvec3 degrees_towards(dvec3 direction);
// The rotation that keeps the basis's Z axis and leans like its Y axis.
mat3s basis_rigid(const mat3s *basis);
// Turns the transform within its own frame until -Z points at `target`, with the world's up on top.
void transform_aim(Transform *transform, dvec3 target);
