// One level's share of the halo, added to that of all the smaller levels.
#include "effects/bloom_blur.glsl"

uniform sampler2D source, second_source;
uniform vec2 weights;

out vec4 pixel;

void main() {
    // Taps turned towards the axes take the corners off the texels, which keeps a halo round.
    vec3 own = blurred(source, gl_FragCoord.xy, vec2(0.7, 0.3));
    vec3 wider = blurred(second_source, gl_FragCoord.xy * 0.5, vec2(0.65, 0.35));
    pixel = vec4(own * weights.x + wider * weights.y, 1.0);
}
