// How much of a light gets past the casters. Each light's views are tiles of one atlas
// (engine/render/shadow_pass.c), in which greater depths are nearer to the light.
#include "lib/frame.glsl"

// Of the geometry itself, before any map bends it. Set this before lighting a surface.
vec3 shadow_normal = vec3(0.0, 1.0, 0.0);

// Cleared to find what the lights would give with nothing in their way.
bool shadows_count = true;

#ifdef SHADOWS
struct Cascade {
    vec2 eye;    // in texels from the middle of its tile
    float scale; // texels a metre
    vec4 tile;   // its middle in the atlas, and its spread
};

// See engine/view/shadow_views.h for how cascades are placed.
struct SunShadow {
    mat3x4 rows; // to metres right, up and towards the light from its far plane
    vec4 focus;  // and the radius of cascade 0
    vec4 lead;   // and one less its length squared
    float coarsest, last_level, depth_per_metre, tile_size;
    Cascade cascades[8];
};

struct LampShadow {
    mat3 axes;
    vec2 first_middle; // a cube's faces make two rows of three
    float tile_size, focal_length, near, spread, cube;
};

layout(std140) uniform Shadows {
    SunShadow suns[4];
    LampShadow lamps[16];
    vec2 texel_size;
    vec2 pixel_size; // metres for each metre from the eye, and metres besides
} shadows;

uniform sampler2DShadow shadow_atlas;
uniform sampler2D shadow_blockers; // see shadow/blockers.frag

const float CASCADE_RATIO = 2.5;
const float CASCADE_OVERLAP = 0.15; // the share of a level over which it fades in
const float WIDEST_FILTER_RADIUS = 24.0;
const float MOST_RINGS = 12.0;
// A surface is looked up this many texels out along its normal, so that it does not shade itself.
const float NORMAL_OFFSET = 1.5;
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
                      vec3((receiver.texel + offset) * shadows.texel_size, max(depth, 0.0)), 0.0);
}

float shadow_ring(Receiver receiver, vec2 arm) {
    vec2 turned = vec2(-arm.y, arm.x);
    return 0.25 * (shadow_tap(receiver, arm) + shadow_tap(receiver, -arm) +
                   shadow_tap(receiver, turned) + shadow_tap(receiver, -turned));
}

float penumbra_radius(Receiver receiver) {
    vec2 blocker = textureLod(shadow_blockers, receiver.texel * shadows.texel_size, 0.0).rg;
    float radius = clamp((blocker.r - receiver.depth) * receiver.spread, 1.0, WIDEST_FILTER_RADIUS);
    return receiver.depth + length(receiver.slope) * radius < blocker.g ? 1.0 : radius;
}

// Rings of four taps spiral out by the golden angle. They are the same for every pixel and their
// number grows smoothly with the radius, so there is no noise.
float soft_shadow(Receiver receiver) {
    const mat2 turn = mat2(0.5648, 0.8252, -0.8252, 0.5648);
    float radius = penumbra_radius(receiver), rings = min(radius, MOST_RINGS);
    vec2 direction = vec2(sqrt(0.5));
    float sum = 0.0, ring = 0.0;
    do {
        float weight = min(rings - ring, 1.0);
        vec2 arm = direction * radius * sqrt((ring + 0.5 * weight) / rings);
        sum += weight * shadow_ring(receiver, arm);
        direction = turn * direction;
    } while (++ring < rings);
    return sum / rings;
}

float filtered_shadow(Receiver receiver, bool soft) {
    return soft ? soft_shadow(receiver) : shadow_ring(receiver, vec2(0.5));
}

// The eye and the light may each see a simplified surface, off by about a pixel or a texel.
float surface_offset(vec3 position, float texel) {
    float pixel = length(position) * shadows.pixel_size.x + shadows.pixel_size.y;
    return max(NORMAL_OFFSET * texel, pixel);
}

float cascade_shadow(int sun, int level, vec3 position, vec3 point, vec3 normal, bool soft) {
    Cascade cascade = shadows.suns[sun].cascades[level];
    float texel = 1.0 / cascade.scale, depth_per_metre = shadows.suns[sun].depth_per_metre;
    point += normal * surface_offset(position, texel);
    vec2 place = point.xy * cascade.scale + cascade.eye;
    vec2 slope = normal.xy / -max(normal.z, 1.0 / STEEPEST_SLOPE);
    Receiver receiver = Receiver(place + cascade.tile.xy, point.z * depth_per_metre + 2e-7,
                                 slope * texel * depth_per_metre, cascade.tile.z);
    float limit = 0.5 * shadows.suns[sun].tile_size - 2.0 - (soft ? WIDEST_FILTER_RADIUS : 0.0);
    bool inside = max(abs(place.x), abs(place.y)) < limit;
    receiver.spread = inside && normal.z > 0.0 ? receiver.spread : 0.0;
    float share = filtered_shadow(receiver, soft);
    return inside ? share : 1.0;
}

// The level whose sphere would just hold the point, from |offset - radius * lead| = radius.
float cascade_level(int sun, vec3 position) {
    vec4 focus = shadows.suns[sun].focus, lead = shadows.suns[sun].lead;
    vec3 offset = position - focus.xyz;
    float ahead = dot(offset, lead.xyz);
    float radius = (sqrt(ahead * ahead + lead.w * dot(offset, offset)) - ahead) / lead.w;
    float level = log2(focus.w / max(radius, 1e-20)) / log2(CASCADE_RATIO);
    return min(level, shadows.suns[sun].last_level);
}

float sun_shadow(int sun, vec3 position, bool soft) {
    vec3 point = vec4(position, 1.0) * shadows.suns[sun].rows;
    vec3 normal = vec4(shadow_normal, 0.0) * shadows.suns[sun].rows;
    float level = max(cascade_level(sun, position), shadows.suns[sun].coarsest + CASCADE_OVERLAP);
    int cascade = int(level);
    float weight = min(fract(level) / CASCADE_OVERLAP + 1e-3, 1.0), left = 1.0, share = 0.0;
    do {
        share += weight * cascade_shadow(sun, cascade--, position, point, normal, soft);
        weight = left -= weight;
    } while (left > 0.0);
    return shadows.suns[sun].tile_size > 0.0 ? share : 1.0;
}

// `from_lamp` and `position` are the same point, from the lamp and from the eye.
float lamp_shadow(int index, vec3 from_lamp, vec3 position, bool soft, bool matters) {
    LampShadow lamp = shadows.lamps[index];
    vec3 point = from_lamp * lamp.axes, size = abs(point);
    float texel = max(size.x, max(size.y, size.z)) / lamp.focal_length;
    vec3 normal = shadow_normal * lamp.axes;
    point += normal * surface_offset(position, texel);

    size = abs(point) * vec3(1.0, lamp.cube, lamp.cube);
    float column = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    point = column == 0.0 ? point : column == 1.0 ? point.yzx : point.zxy;
    normal = column == 0.0 ? normal : column == 1.0 ? normal.yzx : normal.zxy;
    vec2 flip = vec2(-sign(point.x), 1.0);
    vec2 face = vec2(column, point.x < 0.0 ? lamp.cube : 0.0);

    float nearness = 1.0 / max(abs(point.x), lamp.near), facing = -dot(normal, point);
    vec2 place = point.yz * flip * nearness * lamp.focal_length;
    place = clamp(place, 2.0 - 0.5 * lamp.tile_size, 0.5 * lamp.tile_size - 2.0);
    vec2 slope = normal.yz * flip / -max(facing, 1.0 / (nearness * STEEPEST_SLOPE));
    Receiver receiver = Receiver(lamp.first_middle + face * lamp.tile_size + place,
                                 lamp.near * nearness * 1.0001 + 1e-7,
                                 slope * lamp.near / lamp.focal_length,
                                 matters && facing > 0.0 ? lamp.spread : 0.0);
    return filtered_shadow(receiver, soft);
}
#endif

// The share of a sun's light that gets to a point. Suns with shadows come first.
float sun_share(int sun, vec3 position) {
#ifdef SHADOWS
    if (sun < SHADOWED_SUNS && shadows_count)
        return sun_shadow(sun, position, (SOFT_SUNS >> sun & 1) == 1);
#endif
    return 1.0;
}
