// The mean of the bright light in each square of BLOCK pixels a side.
#include "effects/source.glsl"
#include "lib/color.glsl"
#include "lib/frame.glsl"

uniform float threshold;

out vec4 pixel;

// Nothing up to the threshold and everything from three times it, so that a spark gives the same
// halo whether its light falls in one pixel or in four. The cap tames glints and suns.
vec3 bright_part(vec3 light) {
    const float cap = 100.0;
    float peak = brightest_channel(light);
    return light * (smoothstep(threshold, 3.0 * threshold, peak) * cap / max(peak, cap));
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * BLOCK, last = ivec2(frame.resolution) - 1;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < BLOCK; y++) {
        for (int x = 0; x < BLOCK; x++) {
            // Its first sample, or without samples its only level.
            vec3 light = texelFetch(source, min(corner + ivec2(x, y), last), 0).rgb;
            sum += bright_part(finite(light));
        }
    }
    pixel = vec4(sum / float(BLOCK * BLOCK), 1.0);
}
