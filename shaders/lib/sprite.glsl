// For vertex shaders: a disc that faces the camera, drawn as a point with POINTS and otherwise as
// two triangles. The fragment shader finds its place in the disc from gl_FragCoord.
#include "lib/color.glsl"
#include "lib/particle.glsl"
#include "lib/sprite_packing.glsl"

flat out uvec4 sprite;

#ifdef POINTS
const int SPRITE_VERTICES = 1;
#else
const int SPRITE_VERTICES = 6;
#endif

// Adds less than one step to the darkest pixel.
const float UNSEEN = 3e-4;

// A ball as the picture has it.
struct Disc {
    vec3 center;  // in normalised device coordinates
    float pixels; // the radius that is drawn
    float filled; // the true radius, as a share of that
};

Disc disc_at(vec3 position, float radius) {
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    float shrink = 1.0 / max(clip.w, 1e-12);
    float true_pixels = radius * frame.pixels_per_metre * shrink;
    float pixels = max(true_pixels, LEAST_RADIUS);
    return Disc(clip.xyz * shrink, pixels, true_pixels / pixels);
}

vec2 quad_corner() {
    int vertex = gl_VertexID % SPRITE_VERTICES;
    return vec2(vertex & 1, vertex >= 2 && vertex <= 4) * 2.0 - 1.0;
}

// The sprite lies within `reach` of the disc's centre, and this vertex is at `corner`.
void emit_vertex(Disc disc, vec2 reach, vec2 corner, vec4 light) {
    sprite = pack_sprite((0.5 * disc.center.xy + 0.5) * frame.resolution, light);
    bool shows = brightest_channel(light.rgb) + light.a > UNSEEN &&
                 all(lessThan(abs(disc.center.xy), 1.0 + reach));
    // Any w gives the same place, so it carries the radius: gl_FragCoord.w is one over it.
    gl_Position = shows ? vec4(corner, disc.center.z, 1.0) * disc.pixels : vec4(0.0, 0.0, 2.0, 1.0);
}

void cover_disc(Disc disc, vec4 light) {
    vec2 reach = 2.0 * disc.pixels / frame.resolution;
#ifdef POINTS
    // A point whose centre is off the screen is dropped; moved inside, it still covers what shows.
    vec2 corner = clamp(disc.center.xy, -0.99999, 0.99999);
    gl_PointSize = 2.0 * disc.pixels;
#else
    vec2 corner = clamp(disc.center.xy + quad_corner() * reach, -1.0, 1.0);
#endif
    emit_vertex(disc, reach, corner, light);
}

// For a sprite that is turned or stretched, whose half-sides are given in the disc's radii.
void cover_quad(Disc disc, mat2 sides, vec4 light) {
    vec2 radius = 2.0 * disc.pixels / frame.resolution;
    emit_vertex(disc, (abs(sides[0]) + abs(sides[1])) * radius,
                disc.center.xy + sides * quad_corner() * radius, light);
}

// A glowing disc. `light` is a colour, and how much white the disc's middle adds to it.
void place_sprite(vec3 position, float radius, vec4 light) {
    Disc disc = disc_at(position, radius);
    cover_disc(disc, light * (disc.filled * disc.filled * visibility(position, radius)));
}
