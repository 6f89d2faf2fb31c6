#include "lib/frame.glsl"

uniform vec2 half_extent; // of the sky's picture, one metre ahead

noperspective out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = frame.camera_axes * vec3(corner * half_extent, 1.0);
    gl_Position = vec4(corner, frame.far_z, 1.0);
}
