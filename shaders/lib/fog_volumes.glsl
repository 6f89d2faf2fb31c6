// Boxes and spheres of fog, and how much of each a ray crosses.
#ifdef FOG_VOLUMES

struct FogVolume {
    mat3x4 to_unit; // a position times this lies where the shape spans -1 to 1
    vec3 color;
    float density;
    float hardness; // one over its softness
    float is_sphere;
};

layout(std140) uniform FogVolumes {
    FogVolume fog_volumes[FOG_VOLUMES];
};

// EACH_FOG_VOLUME(DO) writes out DO(index, traits) for each, where a loop would be too long for a
// compiler to unroll. The traits are constants, so what a volume cannot be costs nothing.
const int MAY_BE_BOX = 1, MAY_BE_SPHERE = 2, MAY_BE_SOFT = 4;

bool is_sphere(FogVolume volume, int traits) {
    return (traits & MAY_BE_BOX) == 0 || ((traits & MAY_BE_SPHERE) != 0 && volume.is_sphere > 0.5);
}

// These two give the distances at which a line enters the shape and leaves it.
vec2 through_cube(vec3 origin, vec3 pace) {
    vec3 slowness = 1.0 / (pace + 1e-25);
    vec3 enters = -origin * slowness - abs(slowness), leaves = -origin * slowness + abs(slowness);
    return vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}

vec2 through_ball(vec3 origin, vec3 pace) {
    float slowness = 1.0 / (dot(pace, pace) + 1e-30), middle = -dot(origin, pace) * slowness;
    vec3 nearest = origin + middle * pace;
    return middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) * slowness);
}

// The mean share of the full density between two points inside a soft volume.
float mean_fullness(vec3 from, vec3 span, float hardness, bool is_round) {
    const int samples = 6;
    float sum = 0.0;
    for (int i = 0; i < samples; i++) {
        vec3 point = from + span * ((float(i) + 0.5) / float(samples));
        vec3 inside = min((1.0 - abs(point)) * hardness, 1.0);
        float share = is_round ? min((1.0 - length(point)) * hardness, 1.0)
                               : inside.x * inside.y * inside.z;
        sum += share * share * (3.0 - 2.0 * share);
    }
    return clamp(sum / float(samples), 0.0, 1.0);
}

struct Crossing {
    float start, span; // in metres along the ray
    float density;     // the mean
};

// `direction` is of unit length, and the ray runs between the two distances of `reach`.
Crossing cross_volume(FogVolume volume, int traits, vec3 origin, vec3 direction, vec2 reach) {
    bool is_round = is_sphere(volume, traits);
    vec3 from = vec4(origin, 1.0) * volume.to_unit, pace = direction * mat3(volume.to_unit);
    vec2 ends = is_round ? through_ball(from, pace) : through_cube(from, pace);
    float start = clamp(ends.x, reach.x, reach.y), span = max(min(ends.y, reach.y) - start, 0.0);
    float density = volume.density;
    if ((traits & MAY_BE_SOFT) != 0 && span > 0.0)
        density *= mean_fullness(from + start * pace, span * pace, volume.hardness, is_round);
    return Crossing(start, span, density);
}

// The optical depth of all the crossings, as far as `metres` along the ray.
float depth_before(Crossing crossings[FOG_VOLUMES], float metres) {
    float depth = 0.0;
    for (int i = 0; i < FOG_VOLUMES; i++)
        depth += crossings[i].density * clamp(metres - crossings[i].start, 0.0, crossings[i].span);
    return depth;
}
#endif
