// Shared by the other shaders in this folder, through #include.

// Smooth, from about -1 to 1: waves that bend each other, which is cheaper than lattice noise.
float swirl(vec3 p) {
    const mat3 turn = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    float sum = 0.0, weight = 0.4;
    for (int octave = 0; octave < 4; octave++) {
        vec3 waves = sin(p);
        sum += weight * dot(waves, waves.yzx);
        p = turn * (p + 0.6 * waves.zxy) * 2.1;
        weight *= 0.55;
    }
    return sum;
}
