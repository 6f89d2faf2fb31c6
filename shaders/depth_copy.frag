// Turns the depth buffer into metres along the view.
#include "effects/source.glsl"
#include "lib/scene_depth.glsl"

// The buffer holds x * across + y * up + z + w / depth, or if orthographic, w + z * depth.
uniform vec4 terms;

noperspective in vec2 uv;
out float depth;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(source, pixel, 0).r;
#ifdef MULTISAMPLED
    // The farthest sample: what blends over a pixel's edge is cut by the depth test from the rest.
    for (int i = 1; i < 4; i++)
        stored = min(stored, texelFetch(source, pixel, i).r);
#endif
    float rest = stored - dot(terms.xy, 2.0 * uv - 1.0);
#ifdef ORTHOGRAPHIC
    depth = (rest - terms.w) / terms.z;
#else
    depth = terms.w / max(rest - terms.z, 1e-30);
#endif
    depth = stored > 0.0 ? min(depth, SKY_DEPTH) : SKY_DEPTH;
}
