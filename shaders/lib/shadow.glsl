// How much of a light gets past the casters. Each light's views are tiles of one atlas
// (engine/render/shadow_pass.c), in which greater depths are nearer to the light.
#include "lib/frame.glsl"

// Of the geometry itself, before any map bends it. Set this before lighting a surface.
vec3 shadow_normal = vec3(0.0, 1.0, 0.0);

// Pixels by which the surface as it is drawn may lie inside the true one.
float shadow_slack = 0.5;
// Cleared to find what the lights would give with nothing in their way.
bool shadows_count = true;

#ifdef SHADOWS
// See engine/view/shadow_views.h for how cascades are placed.
struct SunShadow {
    vec3 focus;
    float rest; // one less the square of the lead
    vec3 lead;
    float first_level; // of a sphere whose radius times `rest` is a metre
    float coarsest, last_level, focus_depth, depth_per_metre, spread;
    // The focus, in texels from the middle of the tile, and texels a metre; zero if it is not in use.
    vec3 cascades[8];
};

struct LampShadow {
    mat3x4 axes;
    vec4 tiles; // as in LAMP_TILES
    float focal_length, near, spread;
};

// What never changes arrives in defines. SUN_TILES and LAMP_TILES say, for each light, where the
// middle of its first tile is, how large its tiles are, and how many make a row.
layout(std140) uniform Shadows {
    SunShadow suns[4];
    LampShadow lamps[16];
} shadows;

uniform sampler2DShadow shadow_atlas;
uniform sampler2D shadow_blockers; // see shadow/blockers.frag

const float CASCADE_RATIO = 2.5;
const float CASCADE_OVERLAP = 0.12; // the share of a level over which it fades in
const float WIDEST_FILTER_RADIUS = 24.0;
const float RINGS_PER_TEXEL = 1.6, MOST_RINGS = 18.0;
// A surface is looked up this many texels out along its normal, so that it does not shade itself.
const float NORMAL_OFFSET = 1.5;
// And this many towards the light, for the sake of inner corners.
const float DEPTH_OFFSET = 0.8;
const float STEEPEST_SLOPE = 8.0;

// A point as a light sees it.
struct Receiver {
    vec2 texel;
    float depth;
    vec2 slope;   // of its plane, in depth for each texel
    float spread; // texels of penumbra for each unit of depth from a blocker
};

float shadow_tap(Receiver receiver, vec2 offset) {
    float depth = receiver.depth + max(dot(receiver.slope, offset), 0.0);
    return textureLod(shadow_atlas,
                      vec3((receiver.texel + offset) * SHADOW_TEXEL, max(depth, 0.0)), 0.0);
}

float shadow_ring(Receiver receiver, vec2 arm) {
    vec2 turned = vec2(-arm.y, arm.x);
    return 0.25 * (shadow_tap(receiver, arm) + shadow_tap(receiver, -arm) +
                   shadow_tap(receiver, turned) + shadow_tap(receiver, -turned));
}

float penumbra_radius(Receiver receiver) {
    vec2 blocker = textureLod(shadow_blockers, receiver.texel * SHADOW_TEXEL, 0.0).rg;
    float above = blocker.r / max(blocker.g, 1e-20) - receiver.depth;
    float radius = clamp(above * receiver.spread, 1.0, WIDEST_FILTER_RADIUS);
    float clearance = 48.0 - blocker.g - 7.0; // an outline may be anywhere in its cell
    return receiver.spread > 0.0 && radius >= clearance ? radius : 1.0;
}

// Rings of four taps spiral out by the golden angle. They are the same for every pixel and their
// number grows smoothly with the radius, so there is no noise.
float soft_shadow(Receiver receiver) {
    const mat2 turn = mat2(0.5648, 0.8252, -0.8252, 0.5648);
    float radius = penumbra_radius(receiver);
    float rings = min(1.0 + RINGS_PER_TEXEL * (radius - 1.0), MOST_RINGS);
    vec2 direction = vec2(sqrt(0.5));
    float sum = 0.0, ring = 0.0, depth = receiver.depth, rise = 0.06 / max(receiver.spread, 1e-9);
    do {
        float weight = min(rings - ring, 1.0);
        float reach = radius * sqrt((ring + 0.5 * weight) / rings);
        // A blocker far to the side counts only if it is also well above, as a wall beside is not.
        receiver.depth = depth + max(reach - 1.0, 0.0) * rise;
        sum += weight * shadow_ring(receiver, direction * reach);
        direction = turn * direction;
    } while (++ring < rings);
    return sum / rings;
}

float filtered_shadow(Receiver receiver, bool soft) {
    return soft ? soft_shadow(receiver) : shadow_ring(receiver, vec2(0.5));
}

// The eye and the light may each see a simplified surface, off by about a pixel or a texel.
float surface_offset(vec3 position, float texel) {
#ifdef ORTHOGRAPHIC
    float pixel = 1.0 / frame.pixels_per_metre;
#else
    float pixel = length(position) / frame.pixels_per_metre;
#endif
    return max(NORMAL_OFFSET * texel, shadow_slack * pixel);
}

#ifdef SUN_TILES
// `point` is in metres from the focus: right, up and towards the light.
float cascade_shadow(int sun, float level, vec3 position, vec3 point, vec3 normal, bool soft) {
    vec3 cascade = shadows.suns[sun].cascades[int(level)];
    float scale = cascade.z;
    float texel = 1.0 / max(scale, 1e-20), depth_per_metre = shadows.suns[sun].depth_per_metre;
    point += normal * surface_offset(position, texel);
    vec2 place = point.xy * scale + cascade.xy;
    vec4 tiles = SUN_TILES[sun];
    float row = level >= tiles.w ? 1.0 : 0.0;
    float limit = 0.5 * tiles.z - 2.0 - (soft ? WIDEST_FILTER_RADIUS : 0.0);
    bool inside = max(abs(place.x), abs(place.y)) < limit && scale > 0.0;

    Receiver receiver;
    receiver.texel = tiles.xy + vec2(level - row * tiles.w, row) * tiles.z + place;
    receiver.depth = (point.z + DEPTH_OFFSET * texel) * depth_per_metre;
    receiver.depth += shadows.suns[sun].focus_depth;
    receiver.slope = normal.xy * (texel * depth_per_metre / -max(normal.z, 1.0 / STEEPEST_SLOPE));
    receiver.spread = inside && normal.z > 0.0 ? shadows.suns[sun].spread * scale : 0.0;
    float share = filtered_shadow(receiver, soft);
    return inside ? share : 1.0;
}

// A float's bits are nearly its logarithm. This is never too small, and at most 0.09 too large.
float rough_log2(float value) {
    return float(floatBitsToInt(value)) * exp2(-23.0) - (127.0 - 0.0861);
}

// The level whose sphere would just hold the point, from |offset - radius * lead| = radius.
float cascade_level(int sun, vec3 offset) {
    float ahead = dot(offset, shadows.suns[sun].lead);
    float reach = sqrt(ahead * ahead + shadows.suns[sun].rest * dot(offset, offset)) - ahead;
    float level = shadows.suns[sun].first_level - rough_log2(abs(reach)) * (1.0 / log2(CASCADE_RATIO));
    return max(min(level, shadows.suns[sun].last_level),
               shadows.suns[sun].coarsest + CASCADE_OVERLAP);
}

// The same axes as engine/view/shadow_views.c makes. A still sun's are folded into constants.
mat3 sun_axes(vec3 towards) {
    vec3 rough = abs(towards.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, -1.0);
    vec3 right = cross(rough, towards);
    right *= inversesqrt(max(dot(right, right), 1e-20));
    return mat3(right, cross(towards, right), towards);
}

float sun_shadow(int sun, vec3 towards, vec3 position, bool soft) {
    mat3 axes = sun_axes(towards);
    vec3 offset = position - shadows.suns[sun].focus;
    vec3 point = offset * axes, normal = shadow_normal * axes;
    float level = cascade_level(sun, offset);
    float weight = min(fract(level) * (1.0 / CASCADE_OVERLAP) + 1e-3, 1.0), left = 1.0, share = 0.0;
    level = floor(level);
    do {
        share += weight * cascade_shadow(sun, level--, position, point, normal, soft);
        weight = left -= weight;
    } while (left > 0.0);
    return share;
}
#endif

// `from_lamp` and `position` are the same point, from the lamp and from the eye.
float lamp_shadow(int index, vec3 from_lamp, vec3 position, bool soft, bool matters) {
    LampShadow lamp = shadows.lamps[index];
#ifdef LAMP_TILES
    lamp.tiles = LAMP_TILES[index];
#endif
    float cube = lamp.tiles.w > 1.0 ? 1.0 : 0.0, tile_size = lamp.tiles.z;
    mat3 axes = cube > 0.0 ? mat3(1.0) : mat3(lamp.axes);
    vec3 point = from_lamp * axes, size = abs(point);
    float texel = max(size.x, max(size.y, size.z)) / lamp.focal_length;
    vec3 normal = shadow_normal * axes;
    point += normal * surface_offset(position, texel);

    size = abs(point) * vec3(1.0, cube, cube);
    float column = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    point = column == 0.0 ? point : column == 1.0 ? point.yzx : point.zxy;
    normal = column == 0.0 ? normal : column == 1.0 ? normal.yzx : normal.zxy;
    vec2 flip = vec2(-sign(point.x), 1.0);
    vec2 face = vec2(column, point.x < 0.0 ? cube : 0.0);

    float nearness = 1.0 / max(abs(point.x), lamp.near), facing = -dot(normal, point);
    vec2 place = point.yz * flip * nearness * lamp.focal_length;
    float limit = 0.5 * tile_size - 2.0 - (soft && lamp.spread > 0.0 ? WIDEST_FILTER_RADIUS : 0.0);
    place = clamp(place, -limit, limit);
    vec2 slope = normal.yz * flip / -max(facing, 1.0 / (nearness * STEEPEST_SLOPE));
    Receiver receiver;
    receiver.texel = lamp.tiles.xy + face * tile_size + place;
    receiver.depth = lamp.near * nearness * (1.0 + DEPTH_OFFSET / lamp.focal_length) + 1e-7;
    receiver.slope = slope * lamp.near / lamp.focal_length;
    receiver.spread = matters && facing > 0.0 ? lamp.spread : 0.0;
    return filtered_shadow(receiver, soft);
}
#endif

#ifdef BAKED
// The shares of one sun and of the sky that a terrain leaves itself. Its geometry sets them.
vec2 baked_light = vec2(1.0);
uniform vec3 towards_baked_sun;
#endif

float baked_share(vec3 towards_sun) {
#ifdef BAKED
    if (shadows_count && dot(towards_sun, towards_baked_sun) > 0.9999)
        return baked_light.x;
#endif
    return 1.0;
}
