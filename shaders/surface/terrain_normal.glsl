uniform sampler2D terrain_map; // normals, as engine/asset/heightmap_normals.h packs them
uniform mat3 normal_axes;

// Not of unit length.
vec3 terrain_normal(vec2 map_point) {
    vec2 lean = texture(terrain_map, map_point).rg * (255.0 / 127.0) - 128.0 / 127.0;
    return normal_axes * vec3(lean.x, 1.0 - abs(lean.x) - abs(lean.y), lean.y);
}
