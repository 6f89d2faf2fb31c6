// Textures steep terrain from the side, where seen from above it would be stretched. Of the three
// axes only the two nearest the normal are used, and the second only in the band where they meet.

uniform mat3 terrain_axes; // east, up and north
uniform vec2 terrain_size; // eastwards and northwards
uniform float eye_over_base;

struct Place {
    vec4 uv, across, up; // two sets of coordinates, and how they change from pixel to pixel
    float second_share;
};

// Seen from outside, with the sky at the top. `axis` is 1 along the one to look down.
vec2 projected(vec3 point, vec3 axis, vec3 normal) {
    float across = point.z * axis.x * sign(normal.x) + point.x * (axis.y - axis.z * sign(normal.z));
    return vec2(across, mix(point.y, point.z, axis.y)) * (1.0 / terrain_size);
}

Place place_of(Surface s) {
    vec3 normal = s.normal * terrain_axes;
    vec3 point = vec3(s.uv * terrain_size, dot(s.position, terrain_axes[1]) + eye_over_base).xzy;

    // The view from above holds until 41 degrees, as engine/render/triplanar.c assumes.
    vec3 facing = abs(normal) * vec3(1.0, 1.25, 1.0);
    vec3 beats_next = step(facing.yzx, facing);
    vec3 first = beats_next * (1.0 - beats_next.zxy), last = (1.0 - beats_next) * beats_next.zxy;
    first.y = 1.0 - first.x - first.z; // where all three are equal
    vec3 second = 1.0 - first - last;
    float least = min(facing.x, min(facing.y, facing.z));
    float closeness = (dot(facing, second) - least) / max(dot(facing, first) - least, 1e-6);

    vec3 across = dFdx(point), up = dFdy(point);
    return Place(vec4(projected(point, first, normal), projected(point, second, normal)),
                 vec4(projected(across, first, normal), projected(across, second, normal)),
                 vec4(projected(up, first, normal), projected(up, second, normal)),
                 0.5 * smoothstep(0.7, 1.0, closeness));
}

Place tiled(Place place, vec2 scale, vec2 offset) {
    return Place(place.uv * scale.xyxy + offset.xyxy, place.across * scale.xyxy,
                 place.up * scale.xyxy, place.second_share);
}

vec4 first_texel(sampler2D map, Place place) {
    const vec2 flip = vec2(1.0, -1.0);
    return textureGrad(map, place.uv.xy * flip + vec2(0.0, 1.0), place.across.xy * flip,
                       place.up.xy * flip);
}

// Moves on to the second set of coordinates, and says whether that counts.
bool next_projection(inout Place place, out float share) {
    share = place.second_share;
    place = Place(place.uv.zwzw, place.across.zwzw, place.up.zwzw, 0.0);
    return share > 0.0;
}

// These are loops because llvmpipe skips a turn that no pixel needs, but never a branch.

vec4 texel_at(sampler2D map, Place place) {
    vec4 sum = vec4(0.0);
    float share = 1.0 - place.second_share;
    do
        sum += share * first_texel(map, place);
    while (next_projection(place, share));
    return sum;
}

vec3 tilt_at(sampler2D map, Place place, Surface s) {
    mat2x3 steps = mat2x3(dFdx(s.position), dFdy(s.position));
    vec3 sum = vec3(0.0);
    float share = 1.0 - place.second_share;
    do
        sum += share * tilt_of(first_texel(map, place).rgb, s.normal, steps, place.across.xy, place.up.xy);
    while (next_projection(place, share));
    return sum;
}
