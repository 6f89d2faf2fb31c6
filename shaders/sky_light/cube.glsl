// The direction of a point on a face of a cube map, as OpenGL lays them out.
vec3 cube_direction(int face, vec2 uv) {
    vec2 p = uv * 2.0 - 1.0;
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2 ? vec3(side, -p.y, -side * p.x)
                    : face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}
