#include "lib/fog.glsl"

// The share of the sky's light that gets through the fog, which is taken to be a layer over the
// ground. It hides all below the horizon, as it hides far-off land, and leaves the zenith clear;
// the thicker it is, the higher it reaches.
float sky_clarity(vec3 direction) {
#ifdef FOG
    const float layer_depth = 10.0, band_width = 0.11, horizon_distance = 1e6;
    float rise = max(direction.y, 1e-4);
    float through_layer = fog_clarity(vec3(layer_depth * (1.0 - rise) / rise, 0.0, 0.0));
    // However thin the fog, it makes a soft band, or the horizon would be a hard line.
    float above_band = rise * rise / mix(rise * rise, 1.0, band_width * band_width);
    return max(through_layer * above_band, fog_clarity(vec3(horizon_distance, 0.0, 0.0)));
#else
    return 1.0;
#endif
}
