// Only where the scene's depth shows this surface: not behind something else, nor in a cut-out.
#include "effects/velocity.glsl"

in vec3 earlier;
in float depth;
out vec2 pixel;

void main() {
    // The scene's depth is that of one sample, which is not in the middle of the pixel.
    float slack = min(fwidth(depth), 0.1 * depth) + 0.002 * depth;
    if (abs(depth - depth_at_pixel(ivec2(gl_FragCoord.xy))) > slack)
        discard;
    pixel = velocity_of(gl_FragCoord.xy, earlier);
}
