// One vertex of a moving mesh, now and when the shutter opened.
#include "lib/frame.glsl"
#ifdef BONES_PER_VERTEX
#include "surface/deform.glsl"
#endif

layout(location = 0) in vec3 vertex_position;
layout(location = 4) in mat3x4 instance_rows;

uniform vec4 earlier_rows[3 * 64];

out vec3 earlier;
out float depth;

void main() {
    int first = 3 * gl_InstanceID;
    vec4 vertex = vec4(vertex_position, 1.0);
#ifdef BONES_PER_VERTEX
    vec3 unused_normal = vec3(0.0);
    deform(vertex.xyz, unused_normal);
#endif
    vec3 position = vertex * instance_rows;
    earlier = vertex * mat3x4(earlier_rows[first], earlier_rows[first + 1], earlier_rows[first + 2]);
    depth = dot(position, frame.camera_axes[2]);
    gl_Position = frame.view_projection * vec4(position, 1.0);
}
