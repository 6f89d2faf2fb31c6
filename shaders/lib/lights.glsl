// Sums the lights. A few are read from the uniform block: macros such as EACH_POINT(DO) write out
// DO(index) for each, because Mesa may keep even a loop of one turn or none. More come from lists,
// one for each cluster of the view (engine/view/light_clusters.h).
#include "lib/frame.glsl"
#include "lib/shading.glsl"
#include "lib/shadow.glsl"

struct Sun {
    vec3 towards;
    vec3 radiance;
};

// A point or spot light.
struct Lamp {
    vec3 position;
    float fading; // one over the range squared
    vec3 radiance;
    vec4 cone; // dotted with (the direction to the lamp, 1): 0 at the edge, 1 where fading ends
};

layout(std140) uniform Lights {
    Sun suns[8];
    Lamp lamps[4]; // points, then spots
    Lamp shadowed_lamps[16];
    float tiles_per_pixel, depth_bias, slices_per_bit;
    int first_bits, columns, sun_list, all_lamps;
} lights;

// Every light, of any kind, reaches the eye through here.
vec3 one_light(Surface s, vec3 radiance, float falloff, vec3 offset, float inverse_distance) {
    return reflected_light(s, radiance * falloff, offset, inverse_distance);
}

float lamp_falloff(Lamp lamp, bool has_cone, vec3 offset, out float inverse_distance) {
    float distance_squared = dot(offset, offset);
    inverse_distance = inversesqrt(max(distance_squared, 1e-30));
    float falloff = max(1.0 - distance_squared * lamp.fading, 0.0);
    falloff *= falloff;
    if (has_cone)
        falloff *= smoothstep(0.0, 1.0, dot(lamp.cone.xyz, offset) * inverse_distance + lamp.cone.w);
    return falloff;
}

vec3 lamp_light(Surface s, Lamp lamp, bool has_cone) {
    vec3 offset = lamp.position - s.position;
    float inverse_distance, falloff = lamp_falloff(lamp, has_cone, offset, inverse_distance);
    return one_light(s, lamp.radiance, falloff, offset, inverse_distance);
}

#ifdef SHADOWS
vec3 shadowed_lamp_light(Surface s, int index, bool soft) {
    Lamp lamp = lights.shadowed_lamps[index];
    vec3 offset = lamp.position - s.position;
    float inverse_distance;
    float falloff = lamp_falloff(lamp, SHADOWED_SPOTS != 0, offset, inverse_distance);
    if (shadows_count)
        falloff *= lamp_shadow(index, -offset, s.position, soft, falloff > 0.0);
    return one_light(s, lamp.radiance, falloff, offset, inverse_distance);
}

bool shadowed_lamp_reaches(Surface s, int index) {
    Lamp lamp = lights.shadowed_lamps[index];
    float inverse_distance;
    bool has_cone = (SHADOWED_SPOTS >> index & 1) != 0;
    return lamp_falloff(lamp, has_cone, lamp.position - s.position, inverse_distance) > 0.0;
}

// Of more than a few, only those that reach the surface are looked up.
vec3 shadowed_lamps_light(Surface s) {
    vec3 sum = vec3(0.0);
#if SHADOWED_LAMPS > 0 && !defined(LAMP_TILES)
    int reaching = 0;
#define MARK_IF_REACHING(i) reaching |= shadowed_lamp_reaches(s, i) ? 1 << i : 0;
    EACH_SHADOWED_LAMP(MARK_IF_REACHING)
    do {
        int index = max((floatBitsToInt(float(reaching)) >> 23) - 127, 0); // of the highest bit
        sum += shadowed_lamp_light(s, index, SOFT_LAMPS != 0);
        reaching &= ~(1 << index);
    } while (reaching != 0);
#elif SHADOWED_LAMPS > 0
    sum += shadowed_lamp_light(s, 0, (SOFT_LAMPS & 1) != 0);
    if (SHADOWED_LAMPS > 1)
        sum += shadowed_lamp_light(s, SHADOWED_LAMPS - 1, (SOFT_LAMPS & 2) != 0);
#endif
    return sum;
}
#endif

#ifdef TEXELS_PER_LAMP
// Buffer textures have no mipmaps to look up, which makes a fetch much cheaper on llvmpipe.
uniform isamplerBuffer light_clusters; // where each list starts, 64 slices to a tile
uniform samplerBuffer light_lists;

int cluster_list(vec2 pixel, float depth) {
    int bits = floatBitsToInt(max(depth + lights.depth_bias, 0.0));
    float slice = clamp(float(bits - lights.first_bits) * lights.slices_per_bit + 1.0, 0.0, 63.0);
    ivec2 tile = ivec2(pixel * lights.tiles_per_pixel);
    return texelFetch(light_clusters, (tile.y * lights.columns + tile.x) * 64 + int(slice)).r;
}

int list_at(vec3 position) {
    float depth = dot(position, frame.camera_axes[2]);
#if defined(VERTEX_STAGE)
    // A vertex out of sight is in no cluster, but still lights the part of its triangle that shows.
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    bool in_sight = all(lessThan(abs(clip.xyz), vec3(0.999 * clip.w))) && clip.z > frame.far_z * clip.w;
    vec2 pixel = (0.5 + 0.5 * clip.xy / clip.w) * frame.resolution;
    return in_sight ? cluster_list(pixel, depth) : lights.all_lamps;
#elif defined(ORTHOGRAPHIC)
    return cluster_list(gl_FragCoord.xy, depth);
#else
    return cluster_list(gl_FragCoord.xy, 1.0 / gl_FragCoord.w); // with no uniforms to read
#endif
}

// Adds the lamp at `entry`, and says whether its list goes on.
bool add_listed_lamp(Surface s, int entry, inout vec3 sum) {
    const bool has_cone = TEXELS_PER_LAMP > 2;
    int texel = entry * TEXELS_PER_LAMP;
    vec4 place = texelFetch(light_lists, texel);
    vec3 radiance = texelFetch(light_lists, texel + 1).rgb;
    vec4 cone = has_cone ? texelFetch(light_lists, texel + 2) : vec4(0.0);
    sum += lamp_light(s, Lamp(place.xyz, abs(place.w), radiance, cone), has_cone);
    return place.w > 0.0;
}

// The test comes last because llvmpipe runs the rest of a loop's body even after a break, so that
// a `for` would cost one lamp more. An empty list holds one black lamp.
vec3 listed_light(Surface s, int entry) {
    vec3 sum = vec3(0.0);
    bool more;
    do {
        more = add_listed_lamp(s, entry++, sum);
#if LAMPS_PER_TURN > 1
        more = more && add_listed_lamp(s, entry++, sum);
#endif
    } while (more);
    return sum;
}
#endif

vec3 sun_light(Surface s, Sun sun, float share) {
    return one_light(s, sun.radiance, min(share, baked_share(sun.towards)), sun.towards, 1.0);
}

#ifdef SUN_TILES
vec3 shadowed_sun_light(Surface s, Sun sun, int index) {
    bool soft = (SOFT_SUNS >> index & 1) != 0;
    return sun_light(s, sun, shadows_count ? sun_shadow(index, sun.towards, s.position, soft) : 1.0);
}
#endif

#define ADD_SHADOWED_SUN(i) sum += shadowed_sun_light(s, lights.suns[i], i);
#define ADD_SUN(i) sum += sun_light(s, lights.suns[i], 1.0);
#define ADD_POINT(i) sum += lamp_light(s, lights.lamps[i], false);
#define ADD_SPOT(i) sum += lamp_light(s, lights.lamps[i], true);

vec3 suns_light(Surface s) {
    vec3 sum = vec3(0.0);
    EACH_SHADOWED_SUN(ADD_SHADOWED_SUN)
    EACH_OTHER_SUN(ADD_SUN)
#ifdef LISTED_SUNS
    sum += listed_light(s, lights.sun_list);
#endif
    return sum;
}

vec3 lamps_light(Surface s) {
    vec3 sum = vec3(0.0);
#ifdef SHADOWS
    sum += shadowed_lamps_light(s);
#endif
    EACH_POINT(ADD_POINT)
    EACH_SPOT(ADD_SPOT)
#ifdef LISTED_LAMPS
    sum += listed_light(s, list_at(s.position));
#endif
    return sum;
}

// What all the lights together send from a surface to the eye.
vec3 direct_light(Surface s) {
    return suns_light(s) + lamps_light(s);
}
