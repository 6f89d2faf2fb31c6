// A thin film, whose colour comes from light interfering with its own reflection.
#include "noise.glsl"

uniform float thickness; // in nanometres

void surface(inout Surface s) {
    const vec3 wavelengths = vec3(630.0, 530.0, 450.0);
    float film = thickness * (1.0 + 0.3 * swirl(s.position * 2.0 + 0.15 * time));
    float facing = abs(dot(s.normal, s.view));
    float detour = 2.0 * film * sqrt(0.77 + facing * facing);
    s.color.rgb *= 0.56 + 0.4 * cos(6.2832 * detour / wavelengths);
}
