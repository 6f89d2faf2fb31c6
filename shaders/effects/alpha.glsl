// KEEPS_ALPHA is for a picture with a transparent background. Effects on one pixel see its straight
// colour. Between passes it is multiplied by its alpha, so that filters can mix pixels.
#include "lib/color.glsl"

// From the scene's light, within 0..1, to a straight colour that is still linear. Sparks and halos
// add light with no alpha, which a PNG cannot hold. So light beyond what the alpha can carry raises
// it, until laying the picture over black on encoded values, as browsers do, gives that light back.
vec4 straightened(vec4 light) {
#ifdef KEEPS_ALPHA
    float brightest = brightest_channel(light.rgb), clear = 1.0 - light.a;
    float excess = clamp((brightest - light.a) / max(clear, 1e-6), 0.0, 1.0);
    return vec4(light.rgb / max(max(light.a, brightest), 1e-9),
                light.a + clear * srgb_encode(vec3(excess)).r);
#else
    return vec4(light.rgb, 1.0);
#endif
}

vec4 handed_on(vec3 color, float alpha) {
#ifdef PREMULTIPLIES
    color *= alpha;
#endif
    return vec4(color, alpha);
}
