// A soft disc of light with a white-hot middle.
#include "lib/sprite_packing.glsl"

flat in uvec4 sprite;

out vec4 added;

void main() {
    vec2 offset = (gl_FragCoord.xy - sprite_center(sprite)) * gl_FragCoord.w;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    float body = inside * inside, core = body * body * body * body;
    // Both profiles hold the same light. The sharp one would flicker on a disc of a few pixels.
    float sharpness = max(0.85 - gl_FragCoord.w, 0.0);
    vec4 light = sprite_light(sprite);
    added = vec4(light.rgb * mix(body, 3.0 * core, sharpness) + light.a * core, 0.0);
}
