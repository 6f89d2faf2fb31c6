// Runs a material's own shader, which works in the world's coordinates instead of from the eye.
#include "lib/frame.glsl"
#include "lib/surface.glsl"

#ifdef USER_SURFACE
void user_surface(inout Surface s); // a definition without the `inout` is then an error

void apply_user_surface(inout Surface s) {
    vec3 from_eye = s.position, in_world = from_eye + frame.eye;
    s.position = in_world;
    user_surface(s);
    s.position = from_eye + (s.position - in_world);
    s.normal *= inversesqrt(max(dot(s.normal, s.normal), 1e-20));
    s.color = vec4(max(s.color.rgb, 0.0), clamp(s.color.a, 0.0, 1.0));
}
#endif
