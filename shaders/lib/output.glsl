#include "lib/color.glsl"

// What to write for light that is not blended; see frame_encode_in_shader in engine/render/frame.h.
vec4 opaque_pixel(vec3 light) {
#ifdef ENCODES
    return vec4(srgb_encode(clamp(light, 0.0, 1.0)), 1.0);
#else
    return vec4(light, 1.0);
#endif
}
