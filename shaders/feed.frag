// Turns what a camera drew into a texture, which like an image is stored top row first unless
// a user's shader reads it.
#include "effects/source.glsl"
#include "lib/color.glsl"
#include "lib/frame.glsl"

out vec4 pixel;

void main() {
    vec2 place = gl_FragCoord.xy;
#ifndef BOTTOM_ROW_FIRST
    place.y = frame.resolution.y - place.y;
#endif
    pixel = vec4(source_mean(ivec2(place)), 1.0);
#ifdef ENCODED
    pixel.rgb = srgb_encode(min(pixel.rgb, 1.0));
#endif
}
