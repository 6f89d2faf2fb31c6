// What the effects of one pass share. Each effect is the function of its name, which takes the
// colour so far and then its keys. A STEP mixes in the result of one, by its strength.
#include "lib/frame.glsl"

#define STEP(result, strength) color = clamp(mix(color, result, last_strength = strength), 0.0, limit);

float last_strength = 0.0;
float filtered_alpha; // a filter that moves pixels sets it; see alpha.glsl

#ifdef SETTING_VECTORS
uniform vec4 settings[SETTING_VECTORS];
#endif
uniform float seconds;
uniform sampler2D second_source; // a smaller picture: the halo, or what a filter has prepared
uniform vec2 second_extent;      // the part of it that lies over this one

noperspective in vec2 uv;

vec3 prepared() {
    vec4 texel = texture(second_source, uv * second_extent);
    filtered_alpha = texel.a;
    return texel.rgb;
}

// In heights of the picture.
vec2 from_middle() {
    return (gl_FragCoord.xy - 0.5 * frame.resolution) / frame.resolution.y;
}
