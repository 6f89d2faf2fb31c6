// How much of the surroundings is hidden from one pixel of each block, and that pixel's depth.
// Each texel of a square of three by three takes every ninth tap of one spiral, and smoothing takes
// the mean of such a square, so no noise is left.
#include "effects/depth.glsl"
#include "effects/spiral.glsl"

uniform float radius, strength;

out vec2 pixel;

const int TAPS = 12;

vec3 place_of_pixel(ivec2 at) {
    return place_at(vec2(at) + 0.5, depth_near_pixel(at));
}

// Towards the neighbour that is more likely to be on the same surface. It is a few pixels away,
// since the depth of a pixel on an edge may be from any part of it.
vec3 tangent(vec3 place, ivec2 at, ivec2 offset) {
    vec3 ahead = place_of_pixel(at + offset) - place, behind = place - place_of_pixel(at - offset);
    bool has_ahead = all(lessThan(at + offset, ivec2(frame.resolution)));
    bool has_behind = all(greaterThanEqual(at, offset));
    return has_ahead && (!has_behind || abs(ahead.z) < abs(behind.z)) ? ahead : behind;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), last = ivec2(frame.resolution) - 1;
    ivec2 at = min(texel * BLOCK, last);
    vec3 place = place_of_pixel(at);
    float per_reach = 1.0 / max(2.0 * radius * frame.half_extent.y * spread_at(place.z), 1e-12);
    vec3 normal = cross(tangent(place, at, ivec2(0, 3)) * per_reach,
                        tangent(place, at, ivec2(3, 0)) * per_reach);
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));

    vec2 cell = mod(floor(gl_FragCoord.xy), 3.0);
    float first = cell.x + 3.0 * cell.y, hidden = 0.0;
    vec2 direction = turn_by(first * GOLDEN_ANGLE)[0];
    for (int i = 0; i < TAPS; i++) {
        float share = (float(i) + (first + 0.5) / 9.0) / float(TAPS);
        float pixels = 1.5 + share * (0.3 + 0.7 * share) * radius * frame.resolution.y;
        ivec2 tap = clamp(ivec2(vec2(at) + 0.5 + direction * pixels), ivec2(0), last);
        vec3 offset = (place_at(vec2(tap) + 0.5, depth_at_pixel(tap)) - place) * per_reach;
        float squared = dot(offset, offset);
        // A slight rise is the next facet of a curve, and what is far in front casts no halo.
        float rise = dot(normal, offset) * inversesqrt(squared + 1e-4) - 0.14;
        hidden += max(rise, 0.0) * max(1.0 - 0.2 * squared, 0.0);
        direction = turn_by(9.0 * GOLDEN_ANGLE) * direction;
    }
    pixel = vec2(place.z < SKY_DEPTH ? hidden * strength / float(TAPS) : 0.0, place.z);
}
