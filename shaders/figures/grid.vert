#include "lib/frame.glsl"
#include "surface/instance.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 3) in vec4 vertex_color;

out vec3 position;
out vec2 place; // from -0.5 to 0.5
flat out vec3 normal;
flat out vec4 color;

void main() {
    position = vec4(vertex_position, 1.0) * instance_rows;
    place = vertex_position.xz;
    mat3 axes = transpose(mat3(instance_rows));
    normal = cross(axes[2], axes[0]);
    color = tinted(vertex_color);
    // A little nearer along the same rays, so that it shows on a floor at its own height.
#ifdef ORTHOGRAPHIC
    vec3 lifted = position - frame.camera_axes[2] * (2.0 / frame.pixels_per_metre);
#else
    vec3 lifted = position * 0.998;
#endif
    gl_Position = frame.view_projection * vec4(lifted, 1.0);
}
