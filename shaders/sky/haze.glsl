// The sky as fog leaves it.
#include "lib/fog.glsl"

// The share of the sky's light that gets through the world's fog, which is taken to be a layer over
// the ground even if it has no height. It hides all below the horizon, as it hides far-off land;
// the thicker it is, the higher it reaches.
float haze_clarity(vec3 direction) {
#ifdef FOG
    const float layer_depth = 10.0, band_width = 0.11, horizon_distance = 1e6;
    float rise = max(direction.y, 1e-4);
#ifdef FOG_FOLDS
    float y = frame.mirror_y; // the ray first comes down this far, to the water
#else
    const float y = 0.0;
#endif
#ifdef FOG_LAYER
    float start = frame.fog_layer.x + y * frame.fog_layer.y;
    float above = (max(-start, 0.0) + exp(-max(start, 0.0))) / frame.fog_layer.y;
    float through_layer = (above + abs(y) * layer_fullness(y, y)) / rise;
#else
    float through_layer = (layer_depth * (1.0 - rise) + abs(y)) / rise;
#endif
    // However thin the fog, it makes a soft band, or the horizon would be a hard line.
    float above_band = rise * rise / mix(rise * rise, 1.0, band_width * band_width);
    return max(clarity_after(through_layer) * above_band, clarity_after(horizon_distance));
#else
    return 1.0;
#endif
}

// `half_extent` is that of the sky's picture, one metre ahead.
vec4 volume_fog_before_sky(vec3 direction, vec2 half_extent) {
    const float endless = 1e15;
#ifdef ORTHOGRAPHIC
    vec3 seen = direction * frame.camera_axes;
    vec2 start = seen.xy / (half_extent * max(seen.z, 1e-3)) * frame.half_extent;
    return volume_fog(frame.camera_axes * vec3(start, 0.0), frame.camera_axes[2], endless);
#else
    return volume_fog(vec3(0.0), direction, endless);
#endif
}

// The share of a star's light that gets through both.
float sky_clarity(vec3 direction, vec2 half_extent) {
    return haze_clarity(direction) * volume_fog_before_sky(direction, half_extent).a;
}
