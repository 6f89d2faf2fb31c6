#include "figures/ink.glsl"
#include "surface/main.glsl"

uniform float line_width;
uniform vec4 grid_cells; // where its middle is, how many across, and how many to a major line
uniform float grid_axes;

in vec3 position;
in vec2 place;
flat in vec3 normal;
flat in vec4 color;

// Lines that crowd together fade out before they are close enough to beat with the pixels.
float rulings(vec2 cell, vec2 cell_pixels, float width) {
    vec2 away = abs(fract(cell + 0.5) - 0.5) * cell_pixels;
    vec2 room = smoothstep(2.0, 10.0, cell_pixels / max(width, 1.0));
    return max(line_coverage(away.x, width) * room.x, line_coverage(away.y, width) * room.y);
}

void geometry_surface(inout Surface s) {
    const vec3 X_COLOR = vec3(0.85, 0.07, 0.06), Z_COLOR = vec3(0.05, 0.2, 0.95);
    vec2 cell = place * grid_cells.z, across = dFdx(cell), up = dFdy(cell);
    vec2 cell_pixels = inversesqrt(max(across * across + up * up, 1e-20));
    cell += grid_cells.xy;
    s.position = position;
    s.normal = normal * inversesqrt(max(dot(normal, normal), 1e-37));
    s.uv = vec2(place.x, -place.y) + 0.5;
    s.color = color;

#ifdef INSPECTS
    float width = max(line_width, 1.0), minor = 1.0;
#else
    float width = line_width, minor = 0.35;
#endif
    float coverage = max(minor * rulings(cell, cell_pixels, width),
                         rulings(cell / grid_cells.w, cell_pixels * grid_cells.w, width));
    vec2 away = abs(cell) * cell_pixels;
    float on_x = grid_axes * line_coverage(away.y, 2.0 * width);
    float on_z = grid_axes * line_coverage(away.x, 2.0 * width);
    coverage = max(coverage, max(on_x, on_z));
#ifndef INSPECTS
    s.color.rgb = mix(mix(s.color.rgb, Z_COLOR, min(on_z / max(coverage, 1e-6), 1.0)), X_COLOR,
                      min(on_x / max(coverage, 1e-6), 1.0));
#endif
    float fade = 1.0 - smoothstep(0.15, 0.5, length(place));
    ink(s, coverage * fade * fade);
}
