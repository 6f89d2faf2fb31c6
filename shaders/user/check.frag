// Calls a user's code, to find out whether it compiles and links.
#include "user/effect.glsl"
#include "user/surface.glsl"

out vec4 pixel;

void main() {
#ifdef USER_SURFACE
    Surface s = BLANK_SURFACE;
    user_surface(s);
    pixel = s.color;
#else
    pixel = vec4(custom(vec3(0.0)), 1.0);
#endif
}
