// The surface as a sum of trains of waves; see engine/view/waves.h.
#include "lib/water.glsl"

struct Waves {
    vec2 slope;
    float unseen;  // the root mean square slope of waves too small for the pixel
    float caustic; // how much more light than usual they gather on the bed
};

// Two parabolas, which are as good as a sine here and far cheaper.
float wave(vec4 train, vec2 place, float shift) {
    float x = fract(dot(train.xy, place) * train.z + train.w + shift) - 0.5;
    return x * (8.0 - 16.0 * abs(x));
}

// A train fades before a pixel spans half of its length.
float train_share(vec4 train, float footprint) {
    return clamp(1.4 - 3.5 * train.z * footprint, 0.0, 1.0);
}

// Patches where the wind ruffles the water, from -1 to 1.
float gusts(vec4 trains[WAVE_TRAINS], vec2 place, float footprint) {
    float sum = 0.0;
    for (int i = RIPPLE_TRAINS; i < WAVE_TRAINS; i++)
        sum += wave(trains[i], place, 0.3 * sum) * train_share(trains[i], footprint);
    return sum / 3.0;
}

// A net of bright lines where two sums of short waves each pass through zero.
float caustic(vec2 sums) {
    vec2 lines = max(1.0 - 0.7 * abs(sums), 0.0);
    lines *= lines;
    return dot(lines, lines) - 0.45;
}

// Each train is bent by the longer ones before it, so no pattern ever repeats.
Waves waves_at(vec2 place, float footprint) {
    vec4 trains[WAVE_TRAINS] = water.trains; // frozen, it would make the loops too long to unroll
    float gust = gusts(trains, place, footprint), shift = gust, unseen = 0.0;
    vec2 slope = vec2(0.0), short_waves = vec2(0.0);
    for (int i = 0; i < RIPPLE_TRAINS; i++) {
        vec4 train = trains[i];
        float weight = min(0.35 + 0.13 * float(i), 1.0), share = train_share(train, footprint);
        float tilt = wave(train, place, shift) * share;
        shift = 0.17 * tilt - 0.8 * shift;
        slope += train.xy * (tilt * weight);
        unseen += 1.0 - share;
        short_waves[i & 1] += i > RIPPLE_TRAINS / 2 && i < RIPPLE_TRAINS - 2 ? tilt : 0.0;
    }
    float strength = water.slope * (1.0 + 0.9 * gust);
    return Waves(slope * (strength * sqrt(2.4 / RIPPLE_TRAINS)),
                 strength * sqrt(unseen / RIPPLE_TRAINS),
                 caustic(short_waves) * train_share(trains[RIPPLE_TRAINS - 1], footprint));
}
