#include "surface/main.glsl"

in vec3 position;
in vec3 normal;
#ifdef USES_UV
in vec2 uv;
#else
const vec2 uv = vec2(0.0);
#endif
#ifdef VERTEX_COLORS
in vec4 color;
#else
flat in vec4 color;
#endif

void geometry_surface(inout Surface s) {
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    s.uv = uv;
    s.color = color;
}
