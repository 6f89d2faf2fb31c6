// One water, and what it does to light that passes through it; see engine/render/water_pass.c.
#include "lib/fog.glsl"

const int WAVE_TRAINS = 17;

layout(std140) uniform Water {
    vec3 middle; // of its surface
    float depth;
    vec4 half_axes; // from the middle to two sides, along X and Z
    vec4 to_square; // their inverse, by rows
    vec3 extinction; // for each metre
    float slope;     // of its waves, as a root mean square
    vec3 glow;       // what endlessly deep water sends back
    float side;      // 1 when it is seen from above, else -1
    vec3 color;
    float holds_eye;
    vec2 slab; // the heights between which transparent things are being drawn
    vec4 trains[WAVE_TRAINS];
} water;

const float WATER_INDEX = 1.333;

// Where the ray that runs along `ray` through `point` meets the water's level.
vec3 water_crossing(vec3 point, vec3 ray) {
    return point + ray * ((water.middle.y - point.y) / (water.side * min(water.side * ray.y, -1e-7)));
}

// The surface spans -1 to 1.
vec2 on_water_square(vec2 step) {
    return vec2(dot(water.to_square.xy, step), dot(water.to_square.zw, step));
}

// The metres that a ray runs in water to sink by one, once the surface has bent it.
float water_slant(vec3 ray) {
    return inversesqrt(1.0 - (1.0 - ray.y * ray.y) / (WATER_INDEX * WATER_INDEX));
}

// How far a ray from an eye that is in the water runs before it leaves.
float water_exit(vec3 ray) {
    vec3 half_size = vec3(1.0, 1.0, 0.5 * water.depth);
    vec3 middle = vec3(on_water_square(water.middle.xz), water.middle.y - half_size.z);
    vec3 pace = vec3(on_water_square(ray.xz), ray.y);
    vec3 exits = (half_size + middle * sign(pace)) / max(abs(pace), 1e-20);
    return min(exits.x, min(exits.y, exits.z));
}

vec3 water_transmittance(float metres) {
    return exp(-water.extinction * metres);
}

bool in_water_slab(vec3 position) {
    return position.y >= water.slab.x && position.y < water.slab.y;
}

vec3 seen_through_water(vec3 color, vec3 position) {
    vec3 ray = -towards_eye(position);
    float sunk = water.middle.y - position.y;
    vec2 entry = abs(on_water_square(water_crossing(position, ray).xz - water.middle.xz));
    float metres = water.holds_eye > 0.0 ? min(length(position), water_exit(ray))
                   : water.side > 0.0 && max(entry.x, entry.y) <= 1.0
                       ? min(sunk, water.depth) * water_slant(ray)
                       : 0.0;
    vec3 through = water_transmittance(sunk > 0.0 ? metres : 0.0);
#ifdef ADDITIVE
    return color * through;
#else
    return mix(water.glow, color, through);
#endif
}
