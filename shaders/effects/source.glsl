// The target that the scene was drawn into.

const float LARGEST_HALF_FLOAT = 65504.0;

#ifdef MULTISAMPLED
uniform sampler2DMS source;
#else
uniform sampler2D source;
#endif

// A float target can hold infinity and NaN, and one such pixel would spoil every sum it enters.
vec3 finite(vec3 light) {
    return mix(vec3(0.0), min(light, LARGEST_HALF_FLOAT), greaterThan(light, vec3(0.0)));
}

// Of a pixel's samples.
vec3 source_mean(ivec2 pixel) {
    vec3 light = texelFetch(source, pixel, 0).rgb;
#ifdef MULTISAMPLED
    for (int i = 1; i < 4; i++)
        light += texelFetch(source, pixel, i).rgb;
    light /= 4.0;
#endif
    return finite(light);
}
