#include "asset/motion/motion.h"

void motion_destroy(ModelMotion *motion) {
    if (!motion)
        return;
    FOR_EACH (clip, motion->clips)
        ARRAY_FREE(clip->channels);
    ARRAY_FREE(motion->clips);
    ARRAY_FREE(motion->skins);
    ARRAY_FREE(motion->attachments);
    arena_free(&motion->arena);
    free(motion);
}

// The last key that is not after `time`, or else the first.
static size_t key_before(const Channel *channel, double time) {
    size_t low = 0, high = channel->is.key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// The short way round. cglm's own goes wrong between a quaternion and its negative.
static vec4s turn_between(vec4s from, vec4s to, float share) {
    float cosine = glms_vec4_dot(from, to), kept = 1 - share;
    if (fabsf(cosine) < 0.9995f) {
        float angle = acosf(fabsf(cosine));
        kept = sinf(kept * angle);
        share = sinf(share * angle);
    }
    return glms_vec4_muladds(to, copysignf(share, cosine), glms_vec4_scale(from, kept));
}

// `values` are a key's value and the slope after it, then the slope before the next and its value.
static vec4s hermite(const vec4s values[4], float share, float span) {
    float kept = 1 - share, arrived = share * share * (3 - 2 * share);
    vec4s sum = glms_vec4_lerp(values[0], values[3], arrived);
    sum = glms_vec4_muladds(values[1], span * share * kept * kept, sum);
    return glms_vec4_muladds(values[2], -span * share * share * kept, sum);
}

vec4s channel_value(const Channel *channel, double time) {
    size_t key = key_before(channel, time);
    bool is_cubic = channel->is.interpolation == BLEND_KEYS_CUBIC;
    const vec4s *value = &channel->values[is_cubic ? 3 * key + 1 : key];
    if (key + 1 == channel->is.key_count || time <= channel->times[key] ||
        channel->is.interpolation == BLEND_KEYS_STEP)
        return *value;
    float span = channel->times[key + 1] - channel->times[key];
    float share = (float)((time - channel->times[key]) / span);
    if (is_cubic)
        return hermite(value, share, span);
    return channel->is.property == MOVES_ROTATION ? turn_between(value[0], value[1], share)
                                                  : glms_vec4_lerp(value[0], value[1], share);
}

Transform transform_of_parts(const vec4s parts[MOVES_WEIGHT]) {
    vec4s rotation = parts[MOVES_ROTATION];
    float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    // Dividing by the squared length lets a quaternion have any length, even none.
    float twice = 2 / larger(glms_vec4_norm2(rotation), 1e-30f);
    const vec3s turns[] = {VEC3(-y * y - z * z, x * y + w * z, x * z - w * y),
                           VEC3(x * y - w * z, -x * x - z * z, y * z + w * x),
                           VEC3(x * z + w * y, y * z - w * x, -x * x - y * y)};
    Transform transform = IDENTITY_TRANSFORM;
    for (int axis = 0; axis < 3; axis++)
        transform.basis.col[axis] =
            glms_vec3_scale(glms_vec3_muladds(turns[axis], twice, transform.basis.col[axis]),
                            parts[MOVES_SCALE].raw[axis]);
    transform.origin = dvec3_from(glms_vec3(parts[MOVES_PLACE]));
    return transform;
}
