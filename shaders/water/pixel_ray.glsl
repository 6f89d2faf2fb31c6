#include "lib/frame.glsl"

// The points that a pixel sees are `start + step * depth`.
struct PixelRay {
    vec3 start, step;
};

PixelRay pixel_ray() {
    vec2 place = (2.0 * gl_FragCoord.xy / frame.resolution - 1.0) * frame.half_extent;
    vec3 across = frame.camera_axes * vec3(place, 0.0);
#ifdef ORTHOGRAPHIC
    return PixelRay(across, frame.camera_axes[2]);
#else
    return PixelRay(vec3(0.0), across + frame.camera_axes[2]);
#endif
}

// The longer side, in metres, of a pixel on a level surface that its ray meets at this sine.
float level_footprint(float depth, float sine) {
#ifdef ORTHOGRAPHIC
    depth = 1.0;
#endif
    return depth / (frame.pixels_per_metre * max(sine, 1e-4));
}
