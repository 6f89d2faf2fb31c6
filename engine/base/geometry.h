// What cglm lacks: positions in double precision, and transforms and bounds built on them.
// Places in the world are doubles; directions, sizes and anything near the camera are floats.
#pragma once

#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <math.h>
#include <stdbool.h>

#define VEC2(x, y) ((vec2s){{(x), (y)}})
#define VEC3(x, y, z) ((vec3s){{(x), (y), (z)}})
#define VEC4(x, y, z, w) ((vec4s){{(x), (y), (z), (w)}})

// Unlike fminf and fmaxf, each of these is one instruction.
static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline float clamp(float value, float low, float high) {
    return smaller(larger(value, low), high);
}

typedef struct {
    double x, y, z;
} dvec3;

static inline dvec3 dvec3_add(dvec3 a, dvec3 b) {
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b) {
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 a, double factor) {
    return (dvec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double dvec3_dot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double dvec3_along(dvec3 a, vec3s axis) {
    return dvec3_dot(a, (dvec3){axis.x, axis.y, axis.z});
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length(dvec3 a) {
    return sqrt(dvec3_dot(a, a));
}

static inline dvec3 dvec3_from(vec3s a) {
    return (dvec3){a.x, a.y, a.z};
}

static inline vec3s vec3_from(dvec3 a) {
    return VEC3((float)a.x, (float)a.y, (float)a.z);
}

static inline bool vec3_is_zero(vec3s a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

// In doubles, so that neither a tiny nor a huge vector is lost on the way.
static inline vec3s unit_or(dvec3 direction, vec3s fallback) {
    double length = dvec3_length(direction);
    return length > 0 && isfinite(length) ? vec3_from(dvec3_scale(direction, 1 / length))
                                          : fallback;
}

// The step from one place to another, which is small enough for floats where it matters.
static inline vec3s offset_between(dvec3 from, dvec3 to) {
    return vec3_from(dvec3_sub(to, from));
}

// Maps p to basis * p + origin.
typedef struct {
    mat3s basis;
    dvec3 origin;
} Transform;

#define IDENTITY_TRANSFORM ((Transform){.basis = {GLM_MAT3_IDENTITY_INIT}})

static inline dvec3 transform_point(const Transform *transform, dvec3 point) {
    const vec3s *axes = transform->basis.col;
    dvec3 result = transform->origin;
    result = dvec3_add(result, dvec3_scale(dvec3_from(axes[0]), point.x));
    result = dvec3_add(result, dvec3_scale(dvec3_from(axes[1]), point.y));
    return dvec3_add(result, dvec3_scale(dvec3_from(axes[2]), point.z));
}

// `inner` first, then `outer`.
static inline Transform transform_compose(const Transform *outer, const Transform *inner) {
    return (Transform){glms_mat3_mul(outer->basis, inner->basis),
                       transform_point(outer, inner->origin)};
}

// No vector grows by more than this. Exact for perpendicular axes, and still a bound when the axes
// are sheared (Gershgorin's theorem, on the transposed basis times the basis).
static inline float basis_stretch(const mat3s *basis) {
    const vec3s x = basis->col[0], y = basis->col[1], z = basis->col[2];
    float xy = fabsf(glms_vec3_dot(x, y)), xz = fabsf(glms_vec3_dot(x, z));
    float yz = fabsf(glms_vec3_dot(y, z));
    return sqrtf(larger(glms_vec3_norm2(x) + xy + xz,
                        larger(glms_vec3_norm2(y) + xy + yz, glms_vec3_norm2(z) + xz + yz)));
}

typedef struct {
    vec3s min, max;
} Box;

#define EMPTY_BOX ((Box){VEC3(INFINITY, INFINITY, INFINITY), VEC3(-INFINITY, -INFINITY, -INFINITY)})

static inline bool box_is_empty(Box box) {
    return box.min.x > box.max.x;
}

static inline Box box_union(Box a, Box b) {
    return (Box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

// Holds each point of one plus each point of the other.
static inline Box box_sum(Box a, Box b) {
    return (Box){glms_vec3_add(a.min, b.min), glms_vec3_add(a.max, b.max)};
}

static inline Box box_including(Box box, vec3s point) {
    return box_union(box, (Box){point, point});
}

static inline Box box_around(vec3s center, vec3s half_size) {
    return (Box){glms_vec3_sub(center, half_size), glms_vec3_add(center, half_size)};
}

static inline vec3s box_center(Box box) {
    return glms_vec3_scale(glms_vec3_add(box.min, box.max), 0.5f);
}

static inline vec3s box_half_size(Box box) {
    return glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
}

// Zero for a point inside.
static inline float box_distance(Box box, vec3s point) {
    return glms_vec3_distance(point, glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max));
}

// Of the tightest box around a transformed one (Arvo, Graphics Gems, 1990).
static inline vec3s basis_half_size(const mat3s *basis, vec3s half) {
    vec3s reach = glms_vec3_scale(glms_vec3_abs(basis->col[0]), half.x);
    reach = glms_vec3_muladds(glms_vec3_abs(basis->col[1]), half.y, reach);
    return glms_vec3_muladds(glms_vec3_abs(basis->col[2]), half.z, reach);
}

// That box, measured from `anchor`.
static inline Box box_transformed(Box box, const Transform *transform, dvec3 anchor) {
    dvec3 center = transform_point(transform, dvec3_from(box_center(box)));
    return box_around(offset_between(anchor, center),
                      basis_half_size(&transform->basis, box_half_size(box)));
}
