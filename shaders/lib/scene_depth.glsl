// How far away the solid things are; see engine/render/scene_depth.h.

uniform sampler2D scene_depth_map;

const float SKY_DEPTH = 1e12; // where nothing was drawn

// In metres along the camera's forward axis.
float depth_at_pixel(ivec2 pixel) {
    return texelFetch(scene_depth_map, pixel, 0).r;
}
