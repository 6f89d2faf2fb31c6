// Halves a level, with weights of 1, 3, 3, 1 each way, so that a moving light does not flicker.
#include "effects/bloom_blur.glsl"

uniform sampler2D source;

out vec4 pixel;

void main() {
    pixel = vec4(blurred(source, gl_FragCoord.xy * 2.0, vec2(0.75)), 1.0);
}
