// Resolves the sharp picture, and lays the blurred layer over it.
#include "effects/source.glsl"
#include "effects/steps.glsl"
#include "lib/color.glsl"

out vec4 pixel;

#ifdef MULTISAMPLED
// A sample counts for less the further it is past white, or it would fill its pixel and leave a
// jagged edge.
vec4 weighted(int index) {
    vec3 light = finite(texelFetch(source, ivec2(gl_FragCoord.xy), index).CHANNELS);
    return vec4(light, 1.0) / max(brightest_channel(light), 1.0);
}

vec3 sharp() {
    vec4 sum = weighted(0) + weighted(1) + weighted(2) + weighted(3);
    return sum.rgb / sum.a;
}
#else
vec3 sharp() {
    return finite(texelFetch(source, ivec2(gl_FragCoord.xy), 0).CHANNELS);
}
#endif

void main() {
    vec4 layer = texture(second_source, uv * second_extent);
    pixel = (layer.rgb + sharp() * max(1.0 - layer.a, 0.0)).rgbr; // alpha, when CHANNELS is aaa
}
