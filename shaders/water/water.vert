#include "lib/water.glsl"

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 step = corner.x * water.half_axes.xy + corner.y * water.half_axes.zw;
    gl_Position = frame.view_projection * vec4(water.middle + vec3(step.x, 0.0, step.y), 1.0);
}
