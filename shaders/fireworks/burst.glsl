// Where the stars of a burst go, and how they burn.
#include "fireworks/rocket.glsl"

// As BurstShape in engine/scene/fireworks.h.
const uint PEONY = 0u, RING = 1u, WILLOW = 2u, PALM = 3u, CROSSETTE = 4u, CRACKLE = 5u, HEART = 6u;

// SHAPES has a bit for each shape in the scene, so the code for the others is compiled away.
bool is(Rocket rocket, uint shape) {
    return (SHAPES >> shape & 1u) == 1u && (SHAPES == 1u << shape || rocket.shape == shape);
}

// The shape has a radius of 1, and life runs from 0 to 1.
struct Star {
    vec3 goal; // where drag alone would bring it to rest
    vec3 kick; // the same for a second push
    float kick_time;
    float size, brightness;
    vec4 luck;
};

// Spreads `count` points evenly along a spiral from pole to pole (Bauer, 2000), and jolts each by
// about their spacing, which hides the pattern. Successive points are neighbours, so drawing them
// stays in the cache.
vec3 on_sphere(int index, int count, vec2 jolt) {
    float windings = sqrt(float(count) * TURN / 8.0);
    float latitude = asin(clamp(1.0 - 2.0 * (float(index) + jolt.x) / float(count), -1.0, 1.0));
    float longitude = TURN * fract(2.0 * windings * latitude / TURN);
    latitude += 0.4 * TURN * (jolt.y - 0.5) / windings;
    return vec3(cos(longitude) * cos(latitude), sin(latitude), sin(longitude) * cos(latitude));
}

vec3 on_heart(float turns) {
    // The curve all but stops at its two cusps, so it is hurried past them.
    float angle = TURN * turns + 0.36 * sin(2.0 * TURN * turns);
    float s = sin(angle), c = cos(angle);
    return vec3(16.0 * s * s * s, 4.0 + c * (19.0 - c * (2.0 + c * (8.0 + 8.0 * c))), 0.0) / 17.0;
}

// Four stars fly as one, and then part at right angles.
void split_crosswise(inout Star star, Rocket rocket, int index) {
    vec4 luck = dice(rocket, index / 4, 3);
    vec3 outwards = on_sphere(index / 4, (rocket.stars + 3) / 4, luck.xy);
    vec3 across = normalize(cross(outwards, vec3(0.6, 0.01, 0.8)));
    float angle = TURN * (0.25 * float(index) + luck.z);
    star.goal = 0.93 * outwards;
    star.kick = 0.36 * (across * cos(angle) + cross(outwards, across) * sin(angle));
    star.kick_time = 0.24 + 0.06 * luck.w;
}

// `slide` moves it along the outline of a flat shape, by that share of the way to the next star.
Star star_of(Rocket rocket, int index, float slide) {
    vec4 jolt = dice(rocket, index, 0);
    float speed = 1.025 - 0.13 * jolt.z * jolt.z * jolt.z;
    Star star = Star(speed * on_sphere(index, rocket.stars, jolt.xy), vec3(0.0), 0.0, 1.0,
                     0.4 + 1.6 * jolt.w * jolt.w, dice(rocket, index, 1));
    float turns = (float(index) + slide) / float(rocket.stars);
    if (is(rocket, RING))
        star.goal = vec3(cos(TURN * turns), sin(TURN * turns), 0.0) + 0.03 * (jolt.xyz - 0.5);
    if (is(rocket, HEART))
        star.goal = on_heart(turns) + 0.03 * (jolt.xyz - 0.5);
    if (is(rocket, WILLOW)) {
        star.goal *= 1.0 - 0.45 * jolt.z * jolt.z;
        star.goal.y = 0.75 * star.goal.y + 0.25 * length(star.goal);
        star.size = 0.65;
    }
    if (is(rocket, PALM)) {
        star.goal = normalize(star.goal * vec3(1.0, 0.55, 1.0) + vec3(0.0, 0.3, 0.0));
        star.size = 2.0;
        star.brightness = 1.4;
    }
    if (is(rocket, CROSSETTE)) {
        split_crosswise(star, rocket, index);
        star.size = 1.2;
        star.brightness = 1.2;
    }
    if (is(rocket, CRACKLE)) {
        star.goal *= 0.9 - 0.35 * jolt.z * jolt.z;
        star.kick_time = 0.3 + 0.5 * star.luck.w;
    }
    return star;
}

vec3 star_at(Rocket rocket, Star star, float spent) {
    float kicked = coasted(1.5 * max(spent - star.kick_time, 0.0));
    return middle_at(rocket, spent) +
           rocket.axes * (star.goal * coasted(spent) + star.kick * kicked);
}

// It holds its colour for over half its life, and then cools to an ember and goes out.
vec3 star_color(Rocket rocket, Star star, float spent) {
    float end = 1.0 - 0.2 * star.luck.z;
    float cooled = smoothstep(0.55, end, spent);
    vec3 ember = EMBER * brightest_channel(rocket.color);
    // The stars start in one place, where at full strength they would be a blot.
    float kindled = smoothstep(-0.01, 0.16, spent);
    vec3 color = mix(rocket.color * (1.0 - cooled), ember, cooled);
    return color * star.brightness * kindled * (1.0 - cooled * cooled);
}

// What is left of a crackling star, which is spent when it pops.
float unpopped(Rocket rocket, Star star, float spent) {
    return is(rocket, CRACKLE) ? clamp((star.kick_time - spent) * 10.0, 0.0, 1.0) : 1.0;
}
