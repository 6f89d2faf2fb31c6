// A small sphere as a flat polygon that faces the eye; outline.frag gives it back its roundness.
#include "lib/frame.glsl"
#include "surface/instance.glsl"

layout(location = 0) in vec2 vertex_position;
layout(location = 1) in vec2 vertex_across; // in radii

out vec4 position_and_radius;
out vec4 across_and_bulge; // the bulge is how much nearer the front is, in window depth
flat out vec4 color;

float window_depth(vec3 position) {
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    return (clip.z / clip.w - frame.far_z) / (1.0 - frame.far_z);
}

void main() {
    vec3 center = vec4(0.0, 0.0, 0.0, 1.0) * instance_rows, front = towards_eye(center);
    vec3 right = normalize(cross(frame.camera_axes[1], front));
    mat2x3 axes = mat2x3(right, cross(front, right));
    float scale = length(instance_rows[0].xyz);
    float radius = scale * length(vertex_position) / length(vertex_across);

    vec3 position = center + axes * vertex_position * scale;
    gl_Position = frame.view_projection * vec4(position, 1.0);
    position_and_radius = vec4(position, radius);
    across_and_bulge =
        vec4(axes * vertex_across, window_depth(position + front * radius) - window_depth(position));
    color = instance_color;
}
