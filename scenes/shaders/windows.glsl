// Rows of windows on any upright wall, some of them lit. They are laid out in metres, so one
// material fits every building.
uniform vec2 room;   // its width and height
uniform float awake; // the share of rooms that are lit

float chance(vec3 cell) {
    cell = fract(cell * vec3(0.1731, 0.2593, 0.3347));
    cell += dot(cell, cell.yzx + 21.7);
    return fract((cell.x + cell.y) * cell.z);
}

void surface(inout Surface s) {
    vec2 at = vec2(dot(s.position.xz, vec2(s.normal.z, -s.normal.x)), s.position.y) / room;
    float wall = floor(dot(s.position, s.normal) + 0.37);
    vec2 cell = floor(at), pixel = fwidth(at) + 1e-4;
    vec2 inside = clamp((vec2(0.36, 0.27) - abs(at - cell - 0.5)) / pixel + 0.5, 0.0, 1.0);
    float glass = inside.x * inside.y * step(abs(s.normal.y), 0.1);

    // Whole storeys work late, or go home.
    float busy = 2.0 * awake * chance(vec3(7.0, cell.y, wall));
    float luck = chance(vec3(cell, wall));
    vec3 lamp = mix(vec3(1.0, 0.5, 0.17), vec3(0.55, 0.8, 1.0), step(0.72, chance(vec3(wall))));
    s.emissive = glass * step(luck, busy) * lamp * (0.15 + 1.5 * pow(fract(luck * 37.0), 2.0));
    s.color.rgb *= 1.0 - 0.7 * glass;
}
