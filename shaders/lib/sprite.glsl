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

// `light` is a colour, and how much white the disc's middle adds to it.
void place_sprite(vec3 position, float radius, vec4 light) {
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    float shrink = 1.0 / max(clip.w, 1e-12);
    vec3 center = clip.xyz * shrink;
    float true_pixels = radius * frame.pixels_per_metre * shrink;
    float pixels = max(true_pixels, LEAST_RADIUS), filled = true_pixels / pixels;
    light *= filled * filled * visibility(position, radius);
    sprite = pack_sprite((0.5 * center.xy + 0.5) * frame.resolution, light);

    vec2 reach = 2.0 * pixels / frame.resolution;
    bool shows = brightest_channel(light.rgb) + light.a > UNSEEN &&
                 all(lessThan(abs(center.xy), 1.0 + reach));
#ifdef POINTS
    // A point whose centre is off the screen is dropped; moved inside, it still covers what shows.
    vec2 corner = clamp(center.xy, -0.99999, 0.99999);
    gl_PointSize = 2.0 * pixels;
#else
    int vertex = gl_VertexID % SPRITE_VERTICES;
    vec2 side = vec2(vertex & 1, vertex >= 2 && vertex <= 4) * 2.0 - 1.0;
    vec2 corner = clamp(center.xy + side * reach, -1.0, 1.0);
#endif
    // Any w gives the same place, so it carries the radius: gl_FragCoord.w is one over it.
    gl_Position = shows ? vec4(corner, center.z, 1.0) * pixels : vec4(0.0, 0.0, 2.0, 1.0);
}
