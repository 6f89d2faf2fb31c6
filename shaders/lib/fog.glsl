// The fog that fills the world, and volumes of it. Positions are measured from the eye.
//
// A mirror is drawn from an eye on its far side. With FOG_FOLDS, the part of each ray before the
// mirror is folded back to where the light really goes.
#include "lib/fog_volumes.glsl"
#include "lib/frame.glsl"

// The share of light that gets through this many metres of the fog at its thickest.
float clarity_after(float metres) {
#if defined(FOG_EXP2)
    return exp2(frame.fog_terms.x * metres * metres);
#elif defined(FOG_EXP)
    return exp2(frame.fog_terms.x * metres);
#elif defined(FOG_LINEAR)
    return clamp(frame.fog_terms.x * metres + frame.fog_terms.y, 0.0, 1.0);
#else
    return 1.0;
#endif
}

// The fog's mean share of its full density, on a path that climbs `rise` metres from `y`. It
// is full below its height, and falls exponentially above.
float layer_fullness(float y, float rise) {
    float climb = rise * frame.fog_layer.y, span = max(abs(climb), 2e-3);
    float bottom = frame.fog_layer.x + y * frame.fog_layer.y + min(climb, 0.0);
    float below = clamp(-bottom, 0.0, span);
    return (below + exp(-max(bottom, 0.0)) * (1.0 - exp(below - span))) / span;
}

// The share of a point's light that gets through the world's fog alone.
float air_clarity(vec3 position) {
#if defined(FOG_LAYER) && defined(FOG_FOLDS)
    float before = abs(frame.mirror_y), beyond = position.y - frame.mirror_y;
    return clarity_after(length(position) * mix(layer_fullness(frame.mirror_y, beyond),
                                                layer_fullness(frame.mirror_y, frame.mirror_y),
                                                before / (before + abs(beyond) + 1e-9)));
#elif defined(FOG_LAYER)
    return clarity_after(length(position) * layer_fullness(0.0, position.y));
#elif defined(FOG_EXP2)
    return exp2(frame.fog_terms.x * dot(position, position)); // with no square root
#else
    return clarity_after(length(position));
#endif
}

// Under an atmosphere the fog is as bright as the horizon behind it.
vec3 fog_color(vec3 position) {
#ifdef FOG_GLOWS
    float towards_sun = dot(position, frame.sun) * inversesqrt(dot(position, position) + 1e-12);
    return frame.fog_color + frame.fog_glow * (max(towards_sun, 0.0) * 0.25 / (1.25 - towards_sun));
#else
    return frame.fog_color;
#endif
}

#ifdef FOG_VOLUMES
// A volume's colour times a weight, and that weight: how much it shows through the others.
vec4 weighted_color(Crossing crossings[FOG_VOLUMES], Crossing own, vec3 color, vec3 origin,
                    vec3 direction) {
    float depth = own.density * own.span, seen_for = own.span / (2.0 + depth);
    float seen_at = own.start + seen_for;
    float in_front = max(depth_before(crossings, seen_at) - own.density * seen_for, 0.0);
#ifdef FOG
    color = mix(fog_color(direction), color, air_clarity(origin + seen_at * direction));
#endif
#if FOG_VOLUMES == 1
    return vec4(color, 1.0);
#else
    return vec4(color, 1.0) * (1.0 - exp(-depth)) * exp(-in_front);
#endif
}

// The light that the volumes add along a ray, and the share that they keep of what is behind.
// That share is exact, and so is the light unless volumes of different colours overlap.
vec4 volume_fog_on_leg(vec3 origin, vec3 direction, vec2 reach, bool folded) {
    vec3 from = folded ? vec3(origin.x, 2.0 * frame.mirror_y - origin.y, origin.z) : origin;
    vec3 along = folded ? direction * vec3(1.0, -1.0, 1.0) : direction;
    Crossing crossings[FOG_VOLUMES];
    float depth = 0.0;
#define CROSS(i, traits) crossings[i] = cross_volume(fog_volumes[i], traits, from, along, reach);
#define ADD_DEPTH(i, traits) depth += crossings[i].density * crossings[i].span;
    EACH_FOG_VOLUME(CROSS)
    EACH_FOG_VOLUME(ADD_DEPTH)
#if defined(FOG_VOLUMES_ALIKE) && !defined(FOG)
    vec3 color = fog_volumes[0].color;
#else
    vec4 sum = vec4(0.0);
#define ADD_COLOR(i, traits) sum += weighted_color(crossings, crossings[i], fog_volumes[i].color, origin, direction);
    EACH_FOG_VOLUME(ADD_COLOR)
    vec3 color = sum.rgb / (sum.a + 1e-30);
#endif
    float kept = exp(-depth);
    return vec4(color * (1.0 - kept), kept);
}
#endif

vec4 volume_fog(vec3 origin, vec3 direction, float reach) {
#if defined(FOG_VOLUMES) && defined(FOG_FOLDS)
    float bounce = min(abs(frame.mirror_y - origin.y) / (abs(direction.y) + 1e-9), reach);
    vec4 near = volume_fog_on_leg(origin, direction, vec2(0.0, bounce), true);
    vec4 far = volume_fog_on_leg(origin, direction, vec2(bounce, reach), false);
    return vec4(near.rgb, 0.0) + near.a * far;
#elif defined(FOG_VOLUMES)
    return volume_fog_on_leg(origin, direction, vec2(0.0, reach), false);
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

vec4 volume_fog_before(vec3 position) {
#ifdef ORTHOGRAPHIC
    float reach = max(dot(position, frame.camera_axes[2]), 0.0);
    return volume_fog(position - reach * frame.camera_axes[2], frame.camera_axes[2], reach);
#else
    float reach = length(position) + 1e-9;
    return volume_fog(vec3(0.0), position / reach, reach);
#endif
}

// The share of a point's light that reaches the eye.
float fog_clarity(vec3 position) {
    return air_clarity(position) * volume_fog_before(position).a;
}

vec3 seen_through_fog(vec3 color, vec3 position) {
#ifdef FOG
    color = mix(fog_color(position), color, air_clarity(position));
#endif
    vec4 volumes = volume_fog_before(position);
    return color * volumes.a + volumes.rgb;
}
