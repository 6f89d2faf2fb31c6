// Burns holes that spread as `burnt` rises. They show in its shadow too.
#include "noise.glsl"

uniform float burnt;
uniform vec3 ember;

void surface(inout Surface s) {
    float margin = 0.5 + 0.5 * swirl(s.position * 3.5) - burnt;
    if (margin < 0.0)
        discard;
    s.color.rgb *= smoothstep(0.0, 0.08, margin);
    s.emissive = 9.0 * ember * exp(-90.0 * margin);
}
