// From pixels and their depths back to places.
#include "lib/frame.glsl"
#include "lib/scene_depth.glsl"

float depth_near_pixel(ivec2 pixel) {
    return depth_at_pixel(clamp(pixel, ivec2(0), ivec2(frame.resolution) - 1));
}

// How many metres the picture's half extent stands for at this depth.
float spread_at(float depth) {
#ifdef ORTHOGRAPHIC
    return 1.0;
#else
    return depth;
#endif
}

// Along the camera's right, up and forward axes.
vec3 place_at(vec2 pixel, float depth) {
    return vec3((2.0 * pixel / frame.resolution - 1.0) * frame.half_extent * spread_at(depth), depth);
}
