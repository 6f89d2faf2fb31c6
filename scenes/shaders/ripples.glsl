// A floor of hexagonal tiles, with rings of light that spread through the joints.

uniform vec3 light;

void surface(inout Surface s) {
    // The middles of the tiles lie on two staggered grids.
    const vec2 grid = vec2(1.0, 1.732);
    vec2 p = s.position.xz * 1.8;
    vec2 a = mod(p, grid) - 0.5 * grid, b = mod(p - 0.5 * grid, grid) - 0.5 * grid;
    vec2 inside = abs(dot(a, a) < dot(b, b) ? a : b);
    float to_joint = 0.5 - max(inside.x, dot(inside, vec2(0.5, 0.866)));

    // A joint thinner than a pixel is drawn a pixel wide, and fainter.
    float width = max(0.018, length(fwidth(p)) * 0.7);
    float joint = max(1.0 - to_joint / width, 0.0) * 0.018 / width;
    float radius = length(s.position.xz), ring = pow(fract(0.3 * radius - 0.25 * time), 4.0);
    s.emissive = light * joint * (0.12 + 6.0 * ring * (1.0 - smoothstep(0.6, 1.0, ring)));
}
