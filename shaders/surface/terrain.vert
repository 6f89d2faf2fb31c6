// One vertex of a terrain, given on its grid of samples.
#include "lib/frame.glsl"
#ifdef GOURAUD
#include "surface/gouraud.glsl"
#include "surface/terrain_normal.glsl"
#endif

layout(location = 0) in vec3 grid_point;

uniform mat3 grid_axes; // to the eye-relative world
uniform vec3 grid_origin;
uniform vec4 grid_to_map; // a scale and an offset

out vec3 position;
out vec2 map_point;

void main() {
    position = grid_origin + grid_axes * grid_point;
    gl_Position = frame.view_projection * vec4(position, 1.0);
    map_point = grid_point.xz * grid_to_map.xy + grid_to_map.zw;
#ifdef GOURAUD
    light_vertex(position, terrain_normal(map_point));
#endif
}
