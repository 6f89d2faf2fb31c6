// The mean light of each block, and its nearness: the depth in focus over that of its nearest pixel.
#include "effects/depth.glsl"
#include "effects/source.glsl"

uniform sampler2D second_source; // the depth in focus
uniform float portrait_depth;     // a focus beyond this brings every nearness closer to 1

out vec4 pixel;

void main() {
    const float brightest = 200.0; // tames glints and suns
    ivec2 corner = ivec2(gl_FragCoord.xy) * BLOCK, last = ivec2(frame.resolution) - 1;
    vec3 sum = vec3(0.0);
    float nearest = SKY_DEPTH;
    for (int y = 0; y < BLOCK; y++) {
        for (int x = 0; x < BLOCK; x++) {
            ivec2 at = min(corner + ivec2(x, y), last);
            vec3 light = finite(texelFetch(source, at, 0).CHANNELS); // its first sample or only level
            sum += light * (brightest / max(max(light.r, light.g), max(light.b, brightest)));
            nearest = min(nearest, depth_at_pixel(at));
        }
    }
    // A pixel on an edge has the depth of what is behind, but belongs with what is in front.
    for (int i = 0; i < 4; i++)
        nearest = min(nearest, depth_near_pixel(corner - 1 + ivec2(i & 1, i >> 1) * (BLOCK + 1)));
    float focus = texelFetch(second_source, ivec2(0), 0).r;
    float nearness = mix(1.0, focus / max(nearest, 1e-9), min(portrait_depth / focus, 1.0));
    pixel = vec4(sum / float(BLOCK * BLOCK), min(nearness, 1e4));
}
