#include "surface/main.glsl"

#ifdef USES_UV
#error an outline has no texture coordinates
#endif

in vec4 position_and_radius;
in vec4 across_and_bulge;
flat in vec4 color;

void geometry_surface(inout Surface s) {
    vec3 front = towards_eye(position_and_radius.xyz), across = across_and_bulge.xyz;
    float across_squared = dot(across, across), height = sqrt(max(1.0 - across_squared, 0.0));
    s.position = position_and_radius.xyz + front * height * position_and_radius.w;
    s.normal = across * inversesqrt(max(across_squared, 1.0)) + front * height;
    s.uv = vec2(0.0);
    s.color = color;
    gl_FragDepth = gl_FragCoord.z + height * across_and_bulge.w;
}
