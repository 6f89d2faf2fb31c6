#include "world/rotation.h"

dvec3 degrees_towards(dvec3 direction) {
    double level = hypot(direction.x, direction.z);
    bool has_heading = level > 1e-6 * fabs(direction.y);
    double yaw = has_heading ? atan2(-direction.x, -direction.z) : 0;
    return dvec3_scale((dvec3){atan2(direction.y, level), yaw, 0}, 1 / RADIANS_PER_DEGREE);
}

static mat3s basis_facing(vec3s back, vec3s up) {
    vec3s right = glms_vec3_cross(up, back);
    if (glms_vec3_norm2(right) < 1e-10f)
        return basis_from_degrees(degrees_towards(dvec3_from(glms_vec3_negate(back))));
    right = glms_vec3_normalize(right);
    return (mat3s){.col = {right, glms_vec3_cross(back, right), back}};
}

mat3s basis_rigid(const mat3s *basis) {
    return basis_facing(unit_or(dvec3_from(basis->col[2]), VEC3(0, 0, 1)),
                        unit_or(dvec3_from(basis->col[1]), VEC3(0, 1, 0)));
}

static dvec3 cross(vec3s a, vec3s b) {
    return dvec3_cross(dvec3_from(a), dvec3_from(b));
}

// The direction that the basis maps to `direction`, by Cramer's rule without its division.
static vec3s direction_within(const mat3s *basis, vec3s direction, vec3s fallback) {
    const vec3s *axes = basis->col;
    dvec3 within = {dvec3_along(cross(axes[1], axes[2]), direction),
                    dvec3_along(cross(axes[2], axes[0]), direction),
                    dvec3_along(cross(axes[0], axes[1]), direction)};
    bool mirrored = dvec3_along(cross(axes[1], axes[2]), axes[0]) < 0;
    return unit_or(dvec3_scale(within, mirrored ? -1 : 1), fallback);
}

void transform_aim(Transform *transform, dvec3 target) {
    vec3s away = unit_or(dvec3_sub(transform->origin, target), VEC3(0, 0, 0));
    vec3s back = direction_within(&transform->basis, away, VEC3(0, 0, 1));
    vec3s up = direction_within(&transform->basis, VEC3(0, 1, 0), VEC3(0, 1, 0));
    transform->basis = glms_mat3_mul(transform->basis, basis_facing(back, up));
}
