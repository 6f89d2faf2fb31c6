// Four bilinear taps, `reach` texels from a place that is also in texels.
vec3 blurred(sampler2D level, vec2 place, float reach) {
    vec2 texel = 1.0 / vec2(textureSize(level, 0));
    vec4 taps = (place.xyxy + vec4(-reach, -reach, reach, reach)) * texel.xyxy;
    return 0.25 * (texture(level, taps.xy).rgb + texture(level, taps.zy).rgb +
                   texture(level, taps.xw).rgb + texture(level, taps.zw).rgb);
}
