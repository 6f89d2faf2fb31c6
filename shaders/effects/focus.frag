// The depth that is in focus. An automatic focus meters a small patch in the middle of the picture,
// so that it glides from one thing to the next. With only sky there, it is the `given` one.
#include "effects/depth.glsl"

uniform float given;

out float pixel;

void main() {
    const float given_weight = 1e-3;
    float nearness = given_weight / given, total = given_weight;
#ifdef AUTOMATIC
    for (float y = -7.0; y <= 7.0; y++) {
        for (float x = -7.0; x <= 7.0; x++) {
            vec2 at = 0.5 * frame.resolution + vec2(x, y) * 0.006 * frame.resolution.y;
            float depth = max(depth_near_pixel(ivec2(at)), 1e-6);
            float weight = depth < SKY_DEPTH ? max(1.0 - (x * x + y * y) / 56.0, 0.0) : 0.0;
            nearness += weight / depth;
            total += weight;
        }
    }
#endif
    pixel = total / nearness;
}
