#include "effects/depth.glsl"

uniform vec3 earlier_eye;
uniform mat3 earlier_axes; // right and up, over the picture's half extent, and forward

// How many pixels something has moved since the shutter opened, when it was at `earlier`.
vec2 velocity_of(vec2 pixel, vec3 earlier) {
    vec3 seen = (earlier - earlier_eye) * earlier_axes;
    vec2 then = (seen.xy / spread_at(max(seen.z, 1e-6)) * 0.5 + 0.5) * frame.resolution;
    vec2 velocity = pixel - then;
    return velocity * (1e4 / max(length(velocity), 1e4)); // it must fit a half float
}
