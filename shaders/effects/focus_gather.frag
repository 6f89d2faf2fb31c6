// Spreads each texel's light over a disc, by asking each texel which discs reach it. What lies in
// front spills over it by the share that it covers; the rest is averaged, so a sharp thing leaves no
// halo on the blur behind it. The result is multiplied by its alpha.
#include "effects/spiral.glsl"

uniform sampler2D source;
uniform vec3 radii; // in texels: of the furthest things, of the nearest, and of the taps

out vec4 pixel;

// Negative in front of the focus.
float disc_radius(float nearness) {
    return max(radii.x * (1.0 - nearness), -radii.y);
}

void main() {
    ivec2 last = textureSize(source, 0) - 1;
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    float own_radius = disc_radius(own.a), tap_area = radii.z * radii.z / float(TAPS);
    vec4 level = vec4(own.rgb, 1.0) * 0.25, front = vec4(0.0);
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 offset = floor(direction * radii.z * sqrt((float(i) + 0.5) / float(TAPS)) + 0.5);
        vec4 tap = texelFetch(source, clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), last), 0);
        float radius = disc_radius(tap.a), span = length(offset);
        float in_front = clamp(own_radius - radius - 1.0, 0.0, 1.0);
        float spill = in_front * clamp(abs(radius) - span + 0.5, 0.0, 1.0);
        front += vec4(tap.rgb, 1.0) * (spill * tap_area / max(radius * radius, 1.0));
        level += vec4(tap.rgb, 1.0) * ((1.0 - in_front) * clamp(abs(own_radius) - span + 0.5, 0.0, 1.0));
        direction = turn_by(GOLDEN_ANGLE) * direction;
    }
    front /= max(front.a, 1.0);
    pixel = front + level / level.a * ((1.0 - front.a) * smoothstep(0.3, 1.2, abs(own_radius)));
}
