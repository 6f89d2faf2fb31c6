#include "surface/main.glsl"

uniform sampler2D terrain_map; // normals, as engine/asset/heightmap_normals.h packs them
uniform mat3 normal_axes;
uniform vec4 map_to_uv; // a scale and an offset
uniform vec4 terrain_color;

in vec3 position;
in vec2 map_point;

void geometry_surface(inout Surface s) {
    vec2 lean = texture(terrain_map, map_point).rg * (255.0 / 127.0) - 128.0 / 127.0;
    vec3 normal = normal_axes * vec3(lean.x, 1.0 - abs(lean.x) - abs(lean.y), lean.y);
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    s.uv = map_point * map_to_uv.xy + map_to_uv.zw;
    s.color = terrain_color;
}
