// One rocket, as engine/view/fireworks.h describes it. Times count from its burst.
#include "lib/color.glsl"
#include "lib/random.glsl"

layout(location = 0) in vec4 center_age;
layout(location = 1) in vec4 x_axis_life;
layout(location = 2) in vec4 y_axis_spark_radius;
layout(location = 3) in vec4 z_axis_gravity;
layout(location = 4) in vec4 climb_rise;
layout(location = 5) in vec4 color_radius;
layout(location = 6) in vec4 trail_tail_segments_glow;
layout(location = 7) in uvec4 seed_shape_sparks_stars;

struct Rocket {
    vec3 center, climb, color;
    mat3 axes;
    float age, rise, life, trail, tail, radius, spark_radius, gravity, glow;
    int segments, sparks, stars;
    uint seed, shape;
};

Rocket read_rocket() {
    Rocket rocket;
    rocket.center = center_age.xyz;
    rocket.age = center_age.w;
    rocket.axes = mat3(x_axis_life.xyz, y_axis_spark_radius.xyz, z_axis_gravity.xyz);
    rocket.life = x_axis_life.w;
    rocket.spark_radius = y_axis_spark_radius.w;
    rocket.gravity = z_axis_gravity.w;
    rocket.climb = climb_rise.xyz;
    rocket.rise = climb_rise.w;
    rocket.color = color_radius.rgb;
    rocket.radius = color_radius.w;
    rocket.trail = trail_tail_segments_glow.x;
    rocket.tail = trail_tail_segments_glow.y;
    rocket.segments = int(trail_tail_segments_glow.z);
    rocket.glow = trail_tail_segments_glow.w;
    rocket.seed = seed_shape_sparks_stars.x;
    rocket.shape = seed_shape_sparks_stars.y;
    rocket.sparks = int(seed_shape_sparks_stars.z);
    rocket.stars = int(seed_shape_sparks_stars.w);
    return rocket;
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

// Leaves a tenth of a spark's speed at half its life.
const float DRAG = 4.6051702;

// How much of its way outwards a spark has gone when this share of its life is spent.
float coasted(float spent) {
    return 1.0 - exp(-DRAG * spent);
}

// The middle of a burst, which sinks against the same drag.
vec3 middle_at(Rocket rocket, float spent) {
    float x = DRAG * spent, pace = rocket.life / DRAG;
    // Early on the difference cancels to noise, and its series is used.
    float sunk = x > 0.1 ? x - coasted(spent) : x * x * (0.5 - x * (1.0 / 6.0 - x / 24.0));
    return rocket.center - vec3(0.0, rocket.gravity * pace * pace * sunk, 0.0);
}

// Flashes several times a second with darkness between, at a pace and phase set by `luck`.
float twinkle(float time, vec2 luck) {
    return max(8.0 * abs(fract(time * (4.0 + 5.0 * luck.x) + luck.y) - 0.5) - 2.0, 0.0);
}
