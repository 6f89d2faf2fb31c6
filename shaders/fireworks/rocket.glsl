// One rocket, as engine/view/fireworks.h describes it. Times count from its burst.
#include "lib/random.glsl"

layout(location = 0) in vec4 center_age;
layout(location = 1) in vec4 x_axis_life;
layout(location = 2) in vec4 y_axis_spark_radius;
layout(location = 3) in vec4 z_axis_gravity;
layout(location = 4) in vec4 climb_rise;
layout(location = 5) in vec4 color_radius;
layout(location = 6) in vec3 trail_tail_segments;
layout(location = 7) in uvec4 seed_shape_sparks_stars;

struct Rocket {
    vec3 center, climb, color;
    mat3 axes;
    float age, rise, life, trail, tail, radius, spark_radius, gravity;
    int segments, sparks, stars;
    uint seed, shape;
};

Rocket read_rocket() {
    return Rocket(center_age.xyz, climb_rise.xyz, color_radius.rgb,
                  mat3(x_axis_life.xyz, y_axis_spark_radius.xyz, z_axis_gravity.xyz), center_age.w,
                  climb_rise.w, x_axis_life.w, trail_tail_segments.x, trail_tail_segments.y,
                  color_radius.w, y_axis_spark_radius.w, z_axis_gravity.w,
                  int(trail_tail_segments.z), int(seed_shape_sparks_stars.z),
                  int(seed_shape_sparks_stars.w), seed_shape_sparks_stars.x,
                  seed_shape_sparks_stars.y);
}

const float TURN = 6.2831853;
const vec3 GOLD = vec3(1.0, 0.5, 0.14);
const vec3 EMBER = vec3(1.0, 0.22, 0.03);

// The rocket's nth throw of the dice for one of its sparks; n is below 4.
vec4 dice(Rocket rocket, int spark, int n) {
    return random4(rocket.seed + uint(4 * spark + n));
}

// It slows as it climbs, and weaves a little, least at the two ends.
vec3 rocket_at(Rocket rocket, float time) {
    float done = clamp(1.0 + time / max(rocket.rise, 1e-6), 0.0, 1.0);
    vec2 weave = sin(vec2(11.0, 8.0) * done + TURN * dice(rocket, -1, 0).xy);
    weave *= 0.012 * length(rocket.climb) * done * (1.0 - done);
    return rocket.center + rocket.climb * (done * (1.75 - 0.75 * done) - 1.0) +
           vec3(weave.x, 0.0, weave.y);
}

// Flashes several times a second with darkness between, at a pace and phase set by `luck`.
float twinkle(float time, vec2 luck) {
    return max(5.0 * abs(fract(time * (4.0 + 5.0 * luck.x) + luck.y) - 0.5) - 0.9, 0.0);
}
