// Sums the lights. A few are read from the uniform block in loops of fixed length, which compilers
// unroll; more come from lists, one for each cluster of the view (engine/view/light_clusters.h).
#include "lib/frame.glsl"
#include "lib/shading.glsl"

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
    float tiles_per_pixel, depth_bias, slices_per_bit;
    int first_bits, columns, sun_list;
} lights;

#ifndef SUNS // given as constants when they never change
#define SUNS lights.suns
#endif

// Every light, of any kind, reaches the eye through here.
vec3 one_light(Surface s, vec3 towards_light, vec3 radiance, float falloff) {
    return radiance * falloff * reflected_share(s, towards_light);
}

vec3 lamp_light(Surface s, Lamp lamp, bool has_cone) {
    vec3 offset = lamp.position - s.position;
    float distance_squared = dot(offset, offset);
    vec3 towards_light = offset * inversesqrt(max(distance_squared, 1e-30));
    float falloff = max(1.0 - distance_squared * lamp.fading, 0.0);
    falloff *= falloff;
    if (has_cone)
        falloff *= smoothstep(0.0, 1.0, dot(lamp.cone.xyz, towards_light) + lamp.cone.w);
    return one_light(s, towards_light, lamp.radiance, falloff);
}

#ifdef TEXELS_PER_LAMP
uniform isampler2D light_clusters; // a row for each tile, saying where its 64 slices' lists start
uniform sampler2D light_lists;     // one after another, wrapped into rows of 1024 lamps

int list_at(vec3 position) {
#ifdef ORTHOGRAPHIC
    float depth = dot(position, frame.camera_axes[2]);
#else
    float depth = 1.0 / gl_FragCoord.w; // the same, with no uniforms to read
#endif
    int bits = floatBitsToInt(max(depth + lights.depth_bias, 0.0));
    float slice = clamp(float(bits - lights.first_bits) * lights.slices_per_bit + 1.0, 0.0, 63.0);
    ivec2 tile = ivec2(gl_FragCoord.xy * lights.tiles_per_pixel);
    return texelFetch(light_clusters, ivec2(slice, tile.y * lights.columns + tile.x), 0).r;
}

// Adds the lamp at `entry`, and says whether its list goes on.
bool add_listed_lamp(Surface s, int entry, inout vec3 sum) {
    const bool has_cone = TEXELS_PER_LAMP > 2;
    ivec2 texel = ivec2((entry & 1023) * TEXELS_PER_LAMP, entry >> 10);
    vec4 place = texelFetch(light_lists, texel, 0);
    vec3 radiance = texelFetch(light_lists, texel + ivec2(1, 0), 0).rgb;
    vec4 cone = has_cone ? texelFetch(light_lists, texel + ivec2(2, 0), 0) : vec4(0.0);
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

// What all the lights together send from a surface to the eye.
vec3 direct_light(Surface s) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SUN_COUNT; i++)
        sum += one_light(s, SUNS[i].towards, SUNS[i].radiance, 1.0);
    for (int i = 0; i < POINT_COUNT + SPOT_COUNT; i++)
        sum += lamp_light(s, lights.lamps[i], i >= POINT_COUNT);
#ifdef LISTED_SUNS
    sum += listed_light(s, lights.sun_list);
#endif
#ifdef LISTED_LAMPS
    sum += listed_light(s, list_at(s.position));
#endif
    return sum;
}
