#include "surface/main.glsl"
#include "surface/terrain_normal.glsl"

uniform vec4 map_to_uv; // a scale and an offset
uniform vec4 terrain_color;

in vec3 position;
in vec2 map_point;

void geometry_surface(inout Surface s) {
    vec3 normal = terrain_normal(map_point);
#ifdef BAKED
    baked_light = texture(terrain_map, map_point).ba;
#endif
    shadow_slack = 1.0;
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    s.uv = map_point * map_to_uv.xy + map_to_uv.zw;
    s.color = terrain_color;
}
