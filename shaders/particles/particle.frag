// A particle's shape. Its colour is multiplied by its alpha, which is 0 if it only adds light.
#define VARYING in
#include "lib/scene_depth.glsl"
#include "lib/sprite_packing.glsl"
#include "particles/varyings.glsl"

uniform sampler2D maps[1]; // its picture, or noise

flat in uvec4 sprite;

out vec4 pixel;

void main() {
    vec2 offset = (gl_FragCoord.xy - sprite_center(sprite)) * gl_FragCoord.w;
#ifdef TURNS
    vec2 place = vec2(dot(offset, axes.xy), dot(offset, axes.zw));
#else
    vec2 place = offset;
#endif
    float inside = max(1.0 - dot(place, place), 0.0);
    vec4 light = sprite_light(sprite);

#if defined(AS_DISC)
    float cover = inside * inside;
#ifdef STREAKS
    cover *= 0.6 + 0.6 * place.y; // brightest towards its head
#endif
#elif defined(AS_PUFF)
    // The noise swells more slowly than the puff, and eats further into it as it ages.
    float noise = textureLod(maps[0], billow.xy + place * (0.2 + 0.1 * billow.z), 0.0).r - 0.5;
    float cover = inside * clamp(inside * (1.0 - 0.4 * billow.z) + 3.0 * noise, 0.0, 1.0);
#ifdef SHADED
    light.rgb *= max(1.0 + billow.w * (dot(lit_side, offset) + 0.7 * noise), 0.0);
#endif
#elif defined(AS_FLAME)
    vec2 rising = billow.xy + place * vec2(0.3, 0.2) - vec2(0.0, 0.35 * billow.z);
    float noise = textureLod(maps[0], rising, 0.0).r - 0.5;
    // The noise bends a tongue that narrows to its tip, and tears it more as it ages.
    float across = (place.x + noise * (1.6 + 1.4 * place.y)) * (1.5 + 0.9 * place.y);
    float heat = inside * (1.0 - across * across + 1.5 * noise) - 0.35 * billow.z;
    float cover = smoothstep(0.0, 0.75, heat);
    // Its edge is cooler, which drains the dimmer channels first.
    vec3 hue = light.rgb / max(max(light.r, light.g), max(light.b, 1e-9));
    light.rgb *= mix(vec3(1.0), hue, billow.w * clamp(0.7 - 1.2 * heat, 0.0, 1.0));
#else
    vec4 texel = texture(maps[0], vec2(0.5, -0.5) * place + 0.5);
    float cover = texel.a;
    light.rgb *= texel.rgb;
#endif
#ifdef HAZY
    light.rgb += haze;
#endif
#ifdef SOFT
    // Behind a surface it is left to the depth test, which knows every sample along an outline.
    float gap = abs(depth_at_pixel(ivec2(gl_FragCoord.xy)) - depth_and_fading.x);
    cover *= min(gap * depth_and_fading.y, 1.0);
#endif
    pixel = light * cover;
}
