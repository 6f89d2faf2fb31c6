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

#if defined(FOG_BOXES) && defined(FOG_SPHERES)
#define BY_SHAPE(volume, box, sphere) (volume.is_sphere > 0.5 ? sphere : box)
#elif defined(FOG_SPHERES)
#define BY_SHAPE(volume, box, sphere) sphere
#else
#define BY_SHAPE(volume, box, sphere) box
#endif

// These two give the distances at which a line enters the shape and leaves it.
vec2 through_cube(vec3 origin, vec3 pace) {
    vec3 slowness = 1.0 / mix(pace, vec3(1e-20), lessThan(abs(pace), vec3(1e-20)));
    vec3 enters = -origin * slowness - abs(slowness), leaves = -origin * slowness + abs(slowness);
    return vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}

vec2 through_ball(vec3 origin, vec3 pace) {
    float slowness = 1.0 / (dot(pace, pace) + 1e-30), middle = -dot(origin, pace) * slowness;
    vec3 nearest = origin + middle * pace;
    return middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) * slowness);
}

// The mean share of the full density between two points inside a soft volume.
float mean_fullness(FogVolume volume, vec3 from, vec3 span) {
    const int samples = 8;
    float sum = 0.0;
    for (int i = 0; i < samples; i++) {
        vec3 point = from + span * ((float(i) + 0.5) / float(samples));
        vec3 inside = smoothstep(0.0, 1.0, (1.0 - abs(point)) * volume.hardness);
        sum += BY_SHAPE(volume, inside.x * inside.y * inside.z,
                        smoothstep(0.0, 1.0, (1.0 - length(point)) * volume.hardness));
    }
    return sum / float(samples);
}

struct Crossing {
    float start, span; // in metres along the ray
    float depth;       // optical
};

// `direction` is of unit length, and the ray runs between the two distances of `reach`.
Crossing cross_volume(FogVolume volume, vec3 origin, vec3 direction, vec2 reach) {
    vec3 from = vec4(origin, 1.0) * volume.to_unit, pace = vec4(direction, 0.0) * volume.to_unit;
    vec2 ends = clamp(BY_SHAPE(volume, through_cube(from, pace), through_ball(from, pace)), reach.x,
                      reach.y);
    float span = max(ends.y - ends.x, 0.0), depth = volume.density * span;
#ifdef FOG_SOFT
    depth *= mean_fullness(volume, from + ends.x * pace, span * pace);
#endif
    return Crossing(ends.x, span, depth);
}
#endif
