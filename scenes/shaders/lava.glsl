// Dark crust that drifts apart over molten rock.
#include "noise.glsl"

uniform vec3 glow;        // a colour in the scene arrives in linear light
uniform float heat = 4.0; // used if the scene gives none

void surface(inout Surface s) {
    float field = swirl(s.position * 6.0 + vec3(0.0, -0.25, 0.1) * time);
    float crack = exp(-16.0 * abs(field));
    // Each channel falls off at its own rate, so the cracks cool from yellow to red.
    s.emissive = heat * glow * pow(vec3(crack), vec3(1.2, 2.2, 4.0));
    s.color.rgb *= 0.4 + abs(field);
}
