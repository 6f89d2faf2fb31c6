// Enlarges the occlusion, from those of the nearest texels that lie at the pixel's own depth. It
// blends towards a black surface as the fog would show it, so the fog itself is not darkened.
#include "effects/depth.glsl"
#include "lib/fog.glsl"

uniform sampler2D source;

out vec4 pixel;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec2 place = vec2(at) / float(BLOCK), part = fract(place);
    ivec2 low = ivec2(place), high = min(low + 1, textureSize(source, 0) - 1);
    mat4x2 taps = mat4x2(texelFetch(source, low, 0).rg, texelFetch(source, ivec2(high.x, low.y), 0).rg,
                         texelFetch(source, ivec2(low.x, high.y), 0).rg, texelFetch(source, high, 0).rg);
    float depth = depth_at_pixel(at);
    vec4 strays = min(abs(vec2(0.0, 1.0) * taps - depth) / (0.01 * depth + 1e-9), 1e4);
    vec2 rest = 1.0 - part;
    vec4 weights = (vec4(rest.x, part.x, rest.x, part.x) * vec4(rest.yy, part.yy) + 0.01) /
                   (1.0 + strays * strays);
    float hidden = dot(weights, vec2(1.0, 0.0) * taps) / dot(weights, vec4(1.0));
    float darkness = 1.0 - 1.0 / (1.0 + hidden * (5.0 + 18.0 * hidden));
    vec3 position = frame.camera_axes * place_at(gl_FragCoord.xy, min(depth, 1e6));
    pixel = vec4(seen_through_fog(vec3(0.0), position), 1.0) * darkness;
}
