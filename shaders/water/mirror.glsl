// The mirror image. Its alpha says how far off the mirrored thing is: the share of the ray's whole
// length that comes after the water, which is also how much a tilt of the water moves its image.

uniform sampler2D source;
uniform vec4 mirror_bounds;
uniform vec2 angular_extent; // of the picture, one metre ahead

vec4 mirror_at(vec2 uv) {
    return textureLod(source, clamp(uv, mirror_bounds.xy, mirror_bounds.zw), 0.0);
}

// Nothing but the sky is further off than this; see mirror_resolve.frag.
const float FARTHEST_THING = 0.95;
