// One run of an emitter's particles (engine/view/emissions.h), and where each is at any age.
#include "lib/random.glsl"

// The emitter at one time.
struct PathPoint {
    mat3x4 rows; // from its frame to the eye-relative world
    float scale, jump;
};

layout(std140) uniform Emitter {
    vec3 half_extent;
    float spread;
    vec3 velocity;
    float drag;
    vec3 wind;
    float gravity;
    vec2 life; // the shortest and the longest
    float youngest, interval;
    float turbulence, swirl, gust_phase, variety;
    float tumble, streak, softness, near_fade;
    float path_start, path_rate; // take an age to a place in `path`
    uint key;
    int count;
    vec3 last_stage; // of the radii, the opacities and the colours
    vec3 near_light, towards_near_light;
    vec4 colors[8];
    vec4 curves[8]; // radii and opacities
    PathPoint path[PATH_STEPS + 1];
} emitter;

const float TURN = 6.2831853;

struct Particle {
    PathPoint source; // as it was at the birth
    vec3 place, velocity; // at birth, in that frame
    float age, life;
    vec4 luck, gait;
};

// A particle's nth throw of the dice; n is below 8.
vec4 dice(int index, int n) {
    return random4(emitter.key + uint(8 * index + n));
}

vec3 in_ball(vec3 luck) {
    float height = 2.0 * luck.y - 1.0, across = sqrt(max(1.0 - height * height, 0.0));
    return pow(luck.z, 1.0 / 3.0) *
           vec3(across * cos(TURN * luck.x), height, across * sin(TURN * luck.x));
}

vec3 birthplace(vec3 luck) {
    vec3 half_extent = emitter.half_extent;
    vec3 outwards = vec3(cos(TURN * luck.x), 0.0, sin(TURN * luck.x));
#if defined(FROM_BOX)
    return half_extent * (2.0 * luck - 1.0);
#elif defined(FROM_SPHERE)
    return half_extent * in_ball(luck);
#elif defined(FROM_DISK)
    return half_extent * (outwards * sqrt(luck.z) + vec3(0.0, 2.0 * luck.y - 1.0, 0.0));
#else
    vec3 tube = min(half_extent, half_extent.y);
    vec2 within = sqrt(luck.z) * vec2(cos(TURN * luck.y), sin(TURN * luck.y));
    return outwards * (half_extent + tube * (within.x - 1.0)) + vec3(0.0, tube.y * within.y, 0.0);
#endif
}

PathPoint source_at_birth(float age) {
#ifdef MOVES
    float steps = clamp(emitter.path_start + age * emitter.path_rate, 0.0, PATH_STEPS - 1e-4);
    PathPoint newer = emitter.path[int(steps)], older = emitter.path[int(steps) + 1];
    float share = newer.jump < 0.0 ? fract(steps) : step(newer.jump, fract(steps));
    return PathPoint(newer.rows + (older.rows - newer.rows) * share,
                     mix(newer.scale, older.scale, share), 0.0);
#else
    return emitter.path[0];
#endif
}

// Counted from the oldest.
Particle particle_of(int index) {
    Particle particle;
    particle.age = emitter.youngest + float(emitter.count - 1 - index) * emitter.interval;
    particle.source = source_at_birth(particle.age);
    // Two throws, or a wide emitter would show the grid of one.
    vec4 place = dice(index, 0) + (dice(index, 1) - 0.5) / 256.0;
    particle.place = birthplace(place.xyz);
    particle.life = mix(emitter.life.x, emitter.life.y, place.w);
    particle.velocity = emitter.velocity + emitter.spread * in_ball(dice(index, 2).xyz);
    particle.luck = dice(index, 3);
    particle.gait = dice(index, 4);
    return particle;
}

// Within 1 along each axis. Half is a gust that particles born together share, so that a plume
// snakes as a whole, and half is each one's own.
vec3 wandering(Particle particle, float age) {
    float lived = age / emitter.life.y, born = emitter.gust_phase - particle.age / emitter.life.y;
    vec3 gust = sin(TURN * (vec3(1.375, 0.875, 1.125) * born + 0.4 * lived)) +
                sin(TURN * (vec3(2.625, 3.125, 2.875) * born - 0.3 * lived + vec3(0.1, 0.4, 0.7)));
    vec3 own = sin(TURN * (particle.gait.xyz + (0.5 + particle.gait.yzx) * lived));
    return (0.25 * gust + 0.5 * own) * vec3(1.0, 0.5, 1.0) * lived * (2.0 - lived);
}

// From the eye.
vec3 particle_at(Particle particle, float age) {
    // With little drag the differences cancel to noise, and their series is used.
    float x = emitter.drag * age;
    float falling = x > 0.1 ? (x - 1.0 + exp(-x)) / (x * x) : 0.5 - x * (1.0 / 6.0 - x / 24.0);
    float coasted = age * (x > 0.1 ? (1.0 - exp(-x)) / x : 1.0 - x * falling);
    vec3 thrown = particle.place + particle.velocity * coasted;
#ifdef SWIRLS
    float angle = emitter.swirl * age * (0.75 + 0.5 * particle.gait.w);
    thrown.xz = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * thrown.xz;
#endif
    vec3 carried = emitter.wind * age - vec3(0.0, emitter.gravity * falling * age * age, 0.0);
#ifdef WANDERS
    carried += emitter.turbulence * wandering(particle, age);
#endif
    return vec4(thrown, 1.0) * particle.source.rows + particle.source.scale * carried;
}

// The radius and the opacity, and then the colour, when this share of a life is spent.
void particle_stage(float spent, out float radius, out float opacity, out vec3 color) {
    vec3 stage = min(spent, 1.0) * emitter.last_stage, share = fract(stage);
    ivec3 last = ivec3(stage), next = min(last + 1, 7);
    radius = mix(emitter.curves[last.x].x, emitter.curves[next.x].x, share.x);
    opacity = mix(emitter.curves[last.y].y, emitter.curves[next.y].y, share.y);
    color = mix(emitter.colors[last.z].rgb, emitter.colors[next.z].rgb, share.z);
}
