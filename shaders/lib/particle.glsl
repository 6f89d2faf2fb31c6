// What sprites and ribbons of light have in common.
#include "lib/fog.glsl"

uniform float near_depth;

// Anything thinner, in pixels, would flicker as it moved, so it is drawn this wide, and fainter.
const float LEAST_RADIUS = 1.2;

// Fades something of this radius away before the near plane can cut it.
float clearance(vec3 position, float radius) {
    float room = dot(position, frame.camera_axes[2]) - near_depth;
    return clamp(room / max(2.0 * radius, 0.25 * near_depth), 0.0, 1.0);
}

// The share of its light that reaches the eye.
float visibility(vec3 position, float radius) {
    return fog_clarity(position) * clearance(position, radius);
}
