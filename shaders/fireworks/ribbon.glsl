// For vertex shaders: streaks that face the camera, all in one triangle strip.
#include "lib/particle.glsl"

out vec3 light;
// From -1 to 1 across it, from 0 at its head to 1 at its end, and its radii from the head.
out vec3 place;

// Sets `place.xy`, and returns which ribbon this vertex is part of. The first and last vertices of
// each come twice, so the triangles that join ribbons have no area.
int start_ribbon(int segments) {
    int vertices = 2 * (segments + 1) + 2;
    int ribbon = gl_VertexID / vertices;
    int vertex = clamp(gl_VertexID - ribbon * vertices - 1, 0, vertices - 3);
    place.xy = vec2(float(vertex & 1) * 2.0 - 1.0, float(vertex >> 1) / float(segments));
    return ribbon;
}

void place_ribbon(vec3 head, vec3 position, vec3 heading, float radius, vec3 color) {
    float w = (frame.view_projection * vec4(position, 1.0)).w;
    float drawn = max(radius, LEAST_RADIUS * w / frame.pixels_per_metre);
    vec3 side = cross(heading, towards_eye(position));
    side *= inversesqrt(max(dot(side, side), 1e-30));
    place.z = distance(head, position) / radius;
    light = color * (radius / drawn) * visibility(position, radius);
    gl_Position = frame.view_projection * vec4(position + side * drawn * place.x, 1.0);
}
