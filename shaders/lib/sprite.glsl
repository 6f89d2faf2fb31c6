// For vertex shaders: a disc that faces the camera, drawn as a point with POINTS and otherwise as
// two triangles. The fragment shader finds its place in the disc from gl_FragCoord and `disc`.
#include "lib/fog.glsl"

uniform float near_depth;

// Anything thinner would flicker as it crossed the pixels, so it is drawn this wide, and fainter.
const float LEAST_RADIUS = 1.2;
// Adds less than one step to the darkest pixel.
const float UNSEEN = 3e-4;

// The share of its light that something of this radius sends to the eye. It fades away before the
// near plane can cut it.
float visibility(vec3 position, float radius) {
    float room = dot(position, frame.camera_axes[2]) - near_depth;
    return fog_clarity(position) * clamp(room / max(2.0 * radius, 0.25 * near_depth), 0.0, 1.0);
}

#ifdef POINTS
const int SPRITE_VERTICES = 1;
#else
const int SPRITE_VERTICES = 6;
#endif

// Sets gl_Position, and returns the light to draw with. `disc` is the centre in pixels, and one
// over the radius.
vec4 place_sprite(vec3 position, float radius, vec4 light, out vec3 disc) {
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    float shrink = 1.0 / max(clip.w, 1e-12);
    vec3 center = clip.xyz * shrink;
    float true_pixels = radius * frame.pixels_per_metre * shrink;
    float pixels = max(true_pixels, LEAST_RADIUS);
    disc = vec3((0.5 * center.xy + 0.5) * frame.resolution, 1.0 / pixels);
    float filled = true_pixels * disc.z;
    light *= filled * filled * visibility(position, radius);

    vec2 reach = 2.0 * pixels / frame.resolution;
    bool shows = max(max(light.r, light.g), light.b) + light.a > UNSEEN &&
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
    gl_Position = shows ? vec4(corner, center.z, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    return light;
}
