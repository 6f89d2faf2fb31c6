// A square around the moon and its halo. As with the stars, no other pixel pays for it.
#include "lib/frame.glsl"
#include "lib/sky.glsl"

uniform vec2 half_extent; // of the sky's picture, one metre ahead

out vec3 ray;
out vec2 offset; // from the centre, in radii
flat out vec3 towards_sun; // along the offset's axes, and towards the eye

void main() {
    const float halo_radii = 7.0;
    vec3 right = normalize(cross(weather.moon, vec3(1e-4, 1.0, 0.0)));
    vec3 up = cross(right, weather.moon);
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * halo_radii;
    ray = weather.moon + (right * offset.x + up * offset.y) * weather.moon_radius;
    towards_sun = weather.sun * mat3(right, up, -weather.moon);
    vec3 seen = ray * frame.camera_axes;
    gl_Position = vec4(seen.xy / half_extent, frame.far_z * seen.z, seen.z);
}
