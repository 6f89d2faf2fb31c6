// Four bilinear taps around `place`, each a quarter turn from the last. Both are in texels.
vec3 blurred(sampler2D level, vec2 place, vec2 reach) {
    vec2 texel = 1.0 / vec2(textureSize(level, 0));
    vec2 center = place * texel, first = reach * texel, second = vec2(-reach.y, reach.x) * texel;
    return 0.25 * (texture(level, center + first).rgb + texture(level, center + second).rgb +
                   texture(level, center - first).rgb + texture(level, center - second).rgb);
}
