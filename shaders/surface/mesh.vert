// One vertex of one instance of a mesh.
#include "lib/frame.glsl"
#include "surface/instance.glsl"
#ifdef BONES_PER_VERTEX
#include "surface/deform.glsl"
#endif
#ifdef GOURAUD
#include "surface/gouraud.glsl"
#endif

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

out vec3 position;
out vec3 normal;
#ifdef USES_UV
out vec2 uv;
#endif
#ifdef USES_SECOND_UV
layout(location = 12) in vec2 vertex_second_uv;
out vec2 second_uv;
#endif
#ifdef VERTEX_COLORS
out vec4 color;
#else
flat out vec4 color;
#endif

void main() {
    vec3 point = vertex_position, direction = vertex_normal;
#ifdef BONES_PER_VERTEX
    deform(point, direction);
#endif
    position = vec4(point, 1.0) * instance_rows;
    gl_Position = frame.view_projection * vec4(position, 1.0);

    // Normals follow the cofactor matrix, which unlike the inverse exists for a flattened shape.
    vec3 x = instance_rows[0].xyz, y = instance_rows[1].xyz, z = instance_rows[2].xyz;
    normal = direction * mat3(cross(y, z), cross(z, x), cross(x, y));
    // A short one, at the tip of a cone, stays short so that it hardly counts in the blend.
    normal *= dot(direction, direction) * inversesqrt(max(dot(normal, normal), 1e-37));
    normal = dot(x, cross(y, z)) < 0.0 ? -normal : normal;
#ifdef GOURAUD
    light_vertex(position, normal);
#endif

#ifdef VERTEX_COLORS
    color = tinted(vertex_color);
#else
    color = instance_color;
#endif
#ifdef USES_UV
    uv = vertex_uv;
#endif
#ifdef USES_SECOND_UV
    second_uv = vertex_second_uv;
#endif
}
