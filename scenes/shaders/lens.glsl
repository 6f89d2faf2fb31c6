// An effect: the colour fringes of a cheap lens, which grow towards the corners.

uniform float spread;

vec4 effect(vec2 uv) {
    vec2 outwards = uv - 0.5, shift = outwards * dot(outwards, outwards) * spread;
    return vec4(scene_color(uv - shift).r, scene_color(uv).g, scene_color(uv + shift).b, 1.0);
}
