// Reads a material's textures.
#include "lib/surface.glsl"

#ifdef MAP_COUNT
uniform sampler2D maps[MAP_COUNT];
#endif

// Images are stored top row first, but (0, 0) is their bottom left.
vec4 sample_map(sampler2D map, vec2 uv) {
    return texture(map, vec2(uv.x, 1.0 - uv.y));
}

// What to add to the normal for one texel of a normal map. The directions of u and v come from how
// they change between pixels, so a mesh needs no tangents, and mirrored coordinates come out right.
vec3 tilt_of(vec3 texel, vec3 normal, mat2x3 position_steps, vec2 across, vec2 up) {
    vec3 stored = texel * 255.0 - 128.0;
    vec2 slope = stored.xy / max(stored.z, 1.0);
    float handedness = sign(across.x * up.y - across.y * up.x);
    vec3 along_u = position_steps * vec2(up.y, -across.y) * handedness;
    vec3 along_v = position_steps * vec2(-up.x, across.x) * handedness;
    along_u -= normal * dot(normal, along_u);
    along_u *= inversesqrt(max(dot(along_u, along_u), 1e-37));
    vec3 square_v = cross(normal, along_u);
    return along_u * slope.x + square_v * (dot(square_v, along_v) < 0.0 ? -slope.y : slope.y);
}

// A Place says where a pixel is in a texture.
#ifdef TRIPLANAR
#include "surface/triplanar.glsl"
#else
struct Place {
    vec2 uv;
};

Place place_of(Surface s) {
    return Place(s.uv);
}

Place tiled(Place place, vec2 scale, vec2 offset) {
    return Place(place.uv * scale + offset);
}

vec4 texel_at(sampler2D map, Place place) {
    return sample_map(map, place.uv);
}

vec3 tilt_at(sampler2D map, Place place, Surface s) {
    return tilt_of(texel_at(map, place).rgb, s.normal, mat2x3(dFdx(s.position), dFdy(s.position)),
                   dFdx(place.uv), dFdy(place.uv));
}

#ifdef PLACED_MAPS // a model's maps may each lie differently
uniform mat3 map_transforms[MAP_COUNT];

Place placed(int map, vec2 uv) {
    return Place((map_transforms[map] * vec3(uv, 1.0)).xy);
}
#endif
#ifdef USES_SECOND_UV
in vec2 second_uv;
#endif
#endif
