// Places, colours, lights and fogs one particle.
#define VERTEX_STAGE
#define VARYING out
#include "lib/lights.glsl"
#include "lib/sprite.glsl"
#include "lib/water.glsl"
#include "particles/emitter.glsl"
#include "particles/varyings.glsl"

// What a white particle sends from the side that has this normal.
vec3 light_from(vec3 position, vec3 normal) {
    shadows_count = false; // a whole puff would blink as its middle crossed an edge
    Surface s = BLANK_SURFACE;
    s.position = position;
    s.normal = s.view = normal;
    s.color = vec4(1.0);
    return frame.ambient + direct_light(s) +
           reflected_light(s, emitter.near_light, emitter.towards_near_light, 1.0);
}

vec3 lit(vec3 color, vec3 position) {
#ifdef SCATTERS
    vec3 light = light_from(position, towards_eye(position));
    color *= light;
#endif
#ifdef SHADED
    vec2 sides;
    for (int axis = 0; axis < 2; axis++)
        sides[axis] = luminance(light_from(position, frame.camera_axes[axis]) -
                                light_from(position, -frame.camera_axes[axis]));
    lit_side = sides / max(2.0 * luminance(light), 1e-9);
#endif
    return min(color, 6e4); // what half floats hold
}

// It is gone well before it would fill the picture.
float distance_fading(vec3 position, float radius) {
#ifdef ORTHOGRAPHIC
    return 1.0;
#else
    float room = max(max(emitter.near_fade, 4.0 * radius), 1e-12);
    return smoothstep(0.5, 1.0, dot(position, frame.camera_axes[2]) / room);
#endif
}

#ifdef STREAKS
// Stretches the disc back to where the particle was, and returns half of that step in pixels.
vec2 stretch(inout Disc disc, vec3 position, vec3 earlier) {
    vec4 head = frame.view_projection * vec4(position, 1.0);
    vec4 tail = frame.view_projection * vec4(earlier, 1.0);
    // A tail that passes the camera is cut short.
    tail = mix(head, tail, 0.5 * head.w / max(head.w - tail.w, max(0.5 * head.w, 1e-12)));
    vec2 step = 0.5 * (disc.center.xy - tail.xy / max(tail.w, 1e-12));
    disc.center.xy -= step;
    return 0.5 * step * frame.resolution;
}
#endif

#ifdef TURNS
// Sets `axes`, and returns the half-sides of the sprite, across and up, in its radii.
mat2 orient(Particle particle, inout Disc disc, vec3 position) {
#ifdef STREAKS
    vec3 earlier = particle_at(particle, max(particle.age - emitter.streak, 0.0));
    vec2 step = stretch(disc, position, earlier) + vec2(0.0, 1e-4);
    float long_side = 1.0 + length(step) / disc.pixels;
    vec2 up = step / max(length(step), 1e-12);
#else
    float angle = TURN * particle.luck.y + emitter.tumble * particle.age * (2.0 * particle.luck.z - 1.0);
    float long_side = 1.0;
    vec2 up = emitter.tumble > 0.0 ? vec2(sin(angle), cos(angle)) : vec2(0.0, 1.0);
#endif
    axes = vec4(up.y, -up.x, up / long_side);
    return mat2(axes.xy, up * long_side);
}
#endif

void main() {
    Particle particle = particle_of(gl_VertexID / SPRITE_VERTICES);
    vec3 position = particle_at(particle, particle.age), color;
    float spent = particle.age / particle.life, radius, opacity;
    particle_stage(spent, radius, opacity, color);
    radius *= particle.source.scale * (1.0 - emitter.variety * sqrt(particle.luck.x));
    opacity *= spent > 1.0 ? 0.0 : distance_fading(position, radius) * clearance(position, radius);

    Disc disc = disc_at(position, radius);
#ifdef STREAKS
    opacity *= disc.filled; // a thin line is widened, but not lengthened
#else
    opacity *= disc.filled * disc.filled;
#endif
#ifdef TURNS
    mat2 sides = orient(particle, disc, position);
#endif

    color = lit(color, position);
#ifdef AMONG_WATER
    color = seen_through_water(color, position);
#endif
    float clarity = fog_clarity(position);
#if defined(ADDITIVE)
    vec4 light = vec4(color * clarity * opacity, 0.0);
#elif defined(HAZY)
    vec4 light = vec4(color * clarity, 1.0) * opacity;
    haze = seen_through_fog(vec3(0.0), position) * opacity;
#else
    vec4 light = vec4(seen_through_fog(color, position), 1.0) * opacity;
#endif
#ifdef BILLOWS
    billow = vec4(particle.luck.zw, spent, clarity);
#endif
#ifdef SOFT
    depth_and_fading = vec2(dot(position, frame.camera_axes[2]),
                            0.5 / max(emitter.softness * radius, 1e-9));
#endif
#if defined(STREAKS) || defined(AS_PICTURE)
    cover_quad(disc, sides, light);
#else
    cover_disc(disc, light);
#endif
}
