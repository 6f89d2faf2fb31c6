// Four numbers between 0 and 1, of eight bits each, that depend on the key alone.
// The hash is Chris Wellons's lowbias32.
vec4 random4(uint key) {
    key = (key ^ key >> 16) * 0x7feb352du;
    key = (key ^ key >> 15) * 0x846ca68bu;
    key ^= key >> 16;
    return (vec4(ivec4(uvec4(key, key >> 8, key >> 16, key >> 24) & 255u)) + 0.5) / 256.0;
}
