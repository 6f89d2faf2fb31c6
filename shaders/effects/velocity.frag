// The velocity of each block, in blocks: that of a moving object in it, or else that of the still
// world as the camera passes its nearest pixel.
#include "effects/velocity.glsl"

uniform sampler2D source; // the objects' velocities
uniform float longest;

out vec2 pixel;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * BLOCK, last = ivec2(frame.resolution) - 1;
    vec2 of_object = vec2(NO_OBJECT);
    float nearest = SKY_DEPTH;
    // Just outside its corners, as for its nearness in lens_shrink.frag, and then its middle.
    for (int i = 0; i < 5; i++) {
        ivec2 at = clamp(corner - 1 + ivec2(i & 1, i >> 1) * (BLOCK + 1), ivec2(0), last);
        at = i < 4 ? at : min(corner + BLOCK / 2, last);
        nearest = min(nearest, depth_at_pixel(at));
#ifdef OBJECTS
        vec2 found = texelFetch(source, at, 0).rg;
        of_object = found.x < NO_OBJECT ? found : of_object;
#endif
    }
#ifdef ORTHOGRAPHIC
    nearest = nearest < SKY_DEPTH ? nearest : 0.0;
#endif
    vec2 middle = gl_FragCoord.xy * float(BLOCK);
    vec2 of_world = velocity_of(middle, frame.camera_axes * place_at(middle, nearest));
    vec2 velocity = (of_object.x < NO_OBJECT ? of_object : of_world) / float(BLOCK);
    pixel = velocity * (longest / max(length(velocity), longest));
}
