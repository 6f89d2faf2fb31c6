// A sprite's centre, in pixels, and its light in one vector: with sprites this small and this many,
// each further output of the vertex shader is a tenth of the cost. The light keeps the upper half
// of each of its floats.

const uint UPPER_HALF = 0xffff0000u;

uvec4 pack_sprite(vec2 center, vec4 light) {
    uvec4 bits = floatBitsToUint(light);
    return uvec4(floatBitsToUint(center), (bits.xy & UPPER_HALF) | bits.zw >> 16);
}

vec2 sprite_center(uvec4 sprite) {
    return uintBitsToFloat(sprite.xy);
}

vec4 sprite_light(uvec4 sprite) {
    return uintBitsToFloat(uvec4(sprite.zw & UPPER_HALF, sprite.zw << 16));
}
